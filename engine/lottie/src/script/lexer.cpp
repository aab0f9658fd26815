#include "script/lexer.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/utf8.hpp"

namespace gnomon::lottie::script {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_name_part(char c) {
  return is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' || c == '$' ||
         (c & 0x80) != 0;
}

}  // namespace

void Lexer::fail(std::string_view cause) const {
  const std::string_view before = source_.substr(0, at_);
  const auto breaks = std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r'));
  throw Error(fmt::format("line {}: {}", breaks + 1, cause));
}

/// Returns whether it passed a line break.
bool Lexer::skip_space() {
  const std::size_t start = at_;
  while (at_ < source_.size()) {
    if (rest().starts_with("//")) {
      at_ = std::min(source_.find_first_of("\r\n", at_), source_.size());
    } else if (rest().starts_with("/*")) {
      const std::size_t end = source_.find("*/", at_ + 2);
      if (end == std::string_view::npos) fail("a comment has no end");
      at_ = end + 2;
    } else if (rest().starts_with("\u00A0")) {  // Comes with code that is pasted from web pages.
      at_ += 2;
    } else if (static_cast<unsigned char>(source_[at_]) <= ' ') {
      ++at_;
    } else {
      break;
    }
  }
  return source_.substr(start, at_ - start).find_first_of("\r\n") != std::string_view::npos;
}

Token Lexer::next() {
  Token passed = std::exchange(token_, {.starts_line = skip_space()});
  if (at_ == source_.size()) return passed;
  ++count_;
  const char first = source_[at_];
  if (is_digit(first) || (first == '.' && rest().size() > 1 && is_digit(rest()[1]))) {
    read_number();
  } else if (first == '"' || first == '\'') {
    token_.kind = Token::Kind::string;
    for (++at_; !rest().starts_with(first);) read_character(token_.text);
    ++at_;
  } else if (is_name_part(first)) {
    token_.kind = Token::Kind::name;
    while (at_ < source_.size() && is_name_part(source_[at_])) token_.text += source_[at_++];
    token_.id = id_of(token_.text);
  } else {
    read_symbol();
  }
  return passed;
}

void Lexer::read_number() {
  const bool hex = rest().starts_with("0x") || rest().starts_with("0X");
  const auto [stop, fault] =
      std::from_chars(source_.data() + at_ + (hex ? 2 : 0), source_.data() + source_.size(),
                      token_.number, hex ? std::chars_format::hex : std::chars_format::general);
  if (fault != std::errc()) fail("a number is out of range");
  token_.kind = Token::Kind::number;
  at_ = stop - source_.data();
}

void Lexer::read_symbol() {
  static constexpr std::string_view long_symbols[] = {
      ">>>=", "===", "!==", ">>>", "**=", "<<=", ">>=", "...", "==", "!=",
      "<=",   ">=",  "&&",  "||",  "??",  "++",  "--",  "+=",  "-=", "*=",
      "/=",   "%=",  "&=",  "|=",  "^=",  "<<",  ">>",  "**",  "=>"};
  const auto found = std::ranges::find_if(
      long_symbols, [&](std::string_view symbol) { return rest().starts_with(symbol); });
  token_.kind = Token::Kind::symbol;
  token_.text = found != std::end(long_symbols) ? *found : rest().substr(0, 1);
  token_.id = id_of(token_.text);
  at_ += token_.text.size();
}

void Lexer::read_character(std::string& text) {
  if (rest().size() < 2) fail("a string has no end");
  if (const char c = source_[at_++]; c != '\\') {
    text += c;
    return;
  }
  const auto read_hex = [&](std::size_t count) {
    const std::string_view digits = rest().substr(0, count);
    std::uint32_t code = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
    at_ += digits.size();
    return code;
  };
  const char escaped = source_[at_++];
  if (escaped == 'u' || escaped == 'x') {
    std::uint32_t code = read_hex(escaped == 'u' ? 4 : 2);
    if (code >> 10U == 0x36 && rest().starts_with("\\u")) {  // A surrogate pair of UTF-16.
      at_ += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U | (read_hex(4) & 0x3FFU));
    }
    detail::append_utf8(text, code);
  } else if (const std::size_t i = std::string_view("nrtbfv0").find(escaped); i < 7) {
    text += "\n\r\t\b\f\v"[i];
  } else if (escaped != '\n' && escaped != '\r') {
    text += escaped;
  }
}

bool Lexer::template_text(std::string& text) {
  while (!rest().starts_with('`') && !rest().starts_with("${")) read_character(text);
  const bool continues = source_[at_] == '$';
  at_ += continues ? 2 : 1;
  next();
  return continues;
}

std::pair<std::string, std::string> Lexer::regular_expression() {
  std::string pattern = token_.text.substr(1);
  for (bool in_class = false; in_class || !rest().starts_with('/');) {
    if (rest().size() < 2) fail("a regular expression has no end");
    const char c = source_[at_++];
    pattern += c;
    if (c == '\\') pattern += source_[at_++];
    if (c == '[' || c == ']') in_class = c == '[';
  }
  std::string flags;
  for (++at_; at_ < source_.size() && is_name_part(source_[at_]); ++at_) flags += source_[at_];
  next();
  return {pattern, flags};
}

}  // namespace gnomon::lottie::script
