#include "formats/text.hpp"

#include <cmath>

namespace gnomon::io {

std::optional<double> number_in(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (end == word.data() + word.size() && error == std::errc()) return number;
  if (error == std::errc::result_out_of_range) {
    return word.find('-', 1) == std::string_view::npos ? HUGE_VAL : 0;
  }
  if (word.find(".#") != std::string_view::npos) return NAN;
  const std::size_t comma = word.find(',');
  if (comma == std::string_view::npos || comma != word.rfind(',')) return {};
  return number_in(std::string(word).replace(comma, 1, "."));
}

bool Statements::next() {
  std::string_view text;
  // ZBrush writes its vertex colours as comments.
  while (text.empty() || (text.starts_with('#') && !text.starts_with("#MRGB "))) {
    if (rest_.empty()) return false;
    line_ = ++lines_taken_;
    const std::size_t before = rest_.size();
    text = take_line(rest_);
    unfinished_ = text.size() == before;
    text = trimmed(text);
  }
  if (joins_lines_ && text.ends_with('\\')) {
    for (joined_ = text; joined_.ends_with('\\'); ++lines_taken_) {
      joined_.back() = ' ';
      joined_ += trimmed(take_line(rest_));
    }
    text = trimmed(joined_);
  }
  keyword_ = take_word(text);
  arguments_ = text;
  return true;
}

}  // namespace gnomon::io
