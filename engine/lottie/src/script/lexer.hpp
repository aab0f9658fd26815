#pragma once

#include "script/syntax.hpp"

namespace gnomon::lottie::script {

struct Token {
  enum class Kind : std::uint8_t { end, number, string, name, symbol };

  Kind kind = Kind::end;
  std::string text;
  Id id = 0;  ///< Of a name or a symbol.
  double number = 0;
  bool starts_line = false;
};

/// Reads one token ahead of the parser.
class Lexer {
 public:
  explicit Lexer(std::string_view source) : source_(source) { next(); }

  const Token& peek() const { return token_; }
  Token next();
  std::size_t count() const { return count_; }

  /// With a backtick or a `}` ahead, reads the text that follows it in a template literal. Returns
  /// whether a `${` ended the text.
  bool template_text(std::string& text);
  /// With a `/` or `/=` ahead, reads the pattern and the flags of a regular expression.
  std::pair<std::string, std::string> regular_expression();

  [[noreturn]] void fail(std::string_view cause) const;

 private:
  std::string_view rest() const { return source_.substr(at_); }
  bool skip_space();
  void read_number();
  void read_symbol();
  void read_character(std::string& text);

  std::string_view source_;
  std::size_t at_ = 0;
  std::size_t count_ = 0;
  Token token_;
};

}  // namespace gnomon::lottie::script
