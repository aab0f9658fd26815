#include "assimp/statements.hpp"

#include <algorithm>

namespace gnomon::io::assimp {
namespace {

/// With the zeros, form feeds and end-of-file marks that some programs pad with.
bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

std::string_view without_outer_blanks(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

}  // namespace

std::string_view take_argument(std::string_view& text) {
  const std::string_view argument(text.begin(), std::ranges::find_if(text, is_blank));
  text = without_outer_blanks(text.substr(argument.size()));
  return argument;
}

bool Statements::next() {
  do {
    keep_replacement();
    if (rest_.empty()) return false;
    line_ = lines_taken_ + 1;
    written_ = take_any_line();
    arguments_ = without_outer_blanks(written_);
    // Such a comment often ends with a folder's name, and Assimp would lose the next line to it.
    if (arguments_.starts_with('#') && written_.ends_with('\\')) replace("#", "");
  } while (arguments_.empty() || arguments_.starts_with('#'));

  const bool continued = joins_lines_ && arguments_.ends_with('\\');
  if (continued) {
    for (joined_ = arguments_; joined_.ends_with('\\');) {
      const std::string_view more = take_any_line();
      joined_.back() = ' ';
      joined_ += without_outer_blanks(more);
      written_ = {written_.begin(), more.end()};
    }
    arguments_ = without_outer_blanks(joined_);
  }
  keyword_ = take_argument(arguments_);
  const bool padded = is_blank(written_.back()) && written_.back() != ' ';
  if (continued || padded || is_blank(written_.front())) trim();
  return true;
}

void Statements::replace(std::string_view keyword, std::string_view arguments) {
  replacement_.assign(keyword).append(" ").append(arguments);
}

std::string_view Statements::result() {
  return copied_ == 0 ? text_ : mended_.append(text_.substr(copied_));
}

/// Without its end, of whatever kind.
std::string_view Statements::take_any_line() {
  const auto ends_line = [](char letter) { return letter == '\n' || letter == '\r'; };
  const std::string_view line(rest_.begin(), std::ranges::find_if(rest_, ends_line));
  rest_.remove_prefix(line.size());
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
  ++lines_taken_;
  return line;
}

void Statements::keep_replacement() {
  if (!replacement_.empty() && replacement_ != written_) {
    const std::size_t start = written_.data() - text_.data();
    mended_.append(text_.substr(copied_, start - copied_)).append(replacement_);
    copied_ = start + written_.size();
  }
  replacement_.clear();
}

}  // namespace gnomon::io::assimp
