#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gnomon::io::assimp {

/// Steps through the statements of OBJ or MTL text, and makes a copy only if one is replaced.
/// Assimp passes over one that is indented, so those are replaced without being asked.
class Statements {
 public:
  /// A backslash at the end of a line continues it in OBJ, but in MTL it ends a folder's name.
  Statements(std::string_view text, bool joins_lines, std::string& mended)
      : text_(text), rest_(text), joins_lines_(joins_lines), mended_(mended) {}

  /// Goes to the next one that is neither blank nor a comment. False if there is none.
  bool next();
  std::string_view keyword() const { return keyword_; }
  /// With continued lines joined, and no blanks around them.
  std::string_view arguments() const { return arguments_; }
  /// Whether the text ends within this statement's line.
  bool is_unfinished() const { return written_.end() == text_.end(); }
  std::uint64_t line() const { return line_; }

  void replace(std::string_view keyword, std::string_view arguments);
  /// For a name at the end, of which Assimp would take trailing blanks to be a part.
  void trim() { replace(keyword_, arguments_); }
  /// The text with all replacements, once `next` has returned false.
  std::string_view result();

 private:
  std::string_view take_any_line();
  void keep_replacement();

  std::string_view text_;
  std::string_view rest_;
  bool joins_lines_;
  std::string& mended_;
  std::size_t copied_ = 0;  // Of the text, into `mended_`.

  std::string_view written_;  // The statement as the text has it.
  std::string joined_;
  std::string replacement_;  // Empty for none.
  std::string_view keyword_;
  std::string_view arguments_;
  std::uint64_t line_ = 0;
  std::uint64_t lines_taken_ = 0;
};

/// Takes it off the front of `text`, with the blanks after it.
std::string_view take_argument(std::string_view& text);

}  // namespace gnomon::io::assimp
