#include "input/line_editor.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "gnomon/core/internal/utf8.hpp"
#include "gnomon/vector/internal/text_outline.hpp"

namespace gnomon::overlay {
namespace {

using detail::CaretMove;
using detail::continues_character;

int characters_in(std::string_view text) {
  return static_cast<int>(detail::count_characters(text));
}

/// The bytes of the character that `text` starts with, or 0 if that is not valid or not printable.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = std::countl_one(lead);
  if (length == 0) return lead >= 0x20 && lead != 0x7F ? 1 : 0;
  if (length == 1 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!continues_character(byte)) return 0;
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  constexpr std::array<char32_t, 3> least{0xA0, 0x800, 0x10000};  // Less is overlong, or a control.
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  const bool ends_line = code == 0x2028 || code == 0x2029;
  return code >= least[length - 2] && code <= 0x10FFFF && !surrogate && !ends_line ? length : 0;
}

}  // namespace

std::string printable_line(std::string_view bytes, int max_length) {
  std::string line;
  for (int count = 0; !bytes.empty() && count < max_length;) {
    const std::size_t length = printable_length(bytes);
    line += bytes.substr(0, length);
    if (length > 0) ++count;
    bytes.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return line;
}

void LineEditor::reset(std::string text, const Font& font) {
  text_ = std::move(text);
  font_ = font;
  shape();
  caret_ = anchor_ = stops_.size() - 1;
}

void LineEditor::shape() {
  // Without ligatures, so that the caret can stand between "f" and "i".
  const std::vector<detail::TextCluster> clusters = detail::shape_line(
      text_, std::array{detail::TextRun{.font = font_, .features = "liga=0,clig=0"}});
  outline_.clear();
  stops_.clear();
  width_ = 0;
  std::size_t last_byte = 0;
  float end_x = 0;
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    const std::size_t byte = clusters[i].first_byte;
    const bool right_to_left = (i > 0 && clusters[i - 1].first_byte > byte) ||
                               (i + 1 < clusters.size() && clusters[i + 1].first_byte < byte);
    const float left = width_;
    outline_.add_path(clusters[i].path, Affine::translation({left, 0}));
    width_ += clusters[i].advance;
    stops_.push_back({byte, right_to_left ? width_ : left});
    if (byte < last_byte) continue;
    last_byte = byte;
    end_x = right_to_left ? left : width_;
  }
  stops_.push_back({text_.size(), end_x});
  std::ranges::sort(stops_, {}, &Stop::byte);
}

std::size_t LineEditor::stop_after(CaretMove move) const {
  const std::size_t last = stops_.size() - 1;
  const auto starts_word = [&](std::size_t stop) {
    return text_[stops_[stop].byte] != ' ' && text_[stops_[stop - 1].byte] == ' ';
  };
  if (move == CaretMove::start) return 0;
  if (move == CaretMove::end) return last;
  const bool back = move == CaretMove::back || move == CaretMove::word_back;
  const bool by_word = move == CaretMove::word_back || move == CaretMove::word_forward;
  std::size_t stop = caret_;
  while (stop != (back ? 0 : last)) {
    stop = back ? stop - 1 : stop + 1;
    if (!by_word || (stop > 0 && starts_word(stop))) break;
  }
  return stop;
}

void LineEditor::move(CaretMove move, bool selects) {
  const bool collapses = has_selection() && !selects;
  if (collapses && move == CaretMove::back) {
    caret_ = std::min(caret_, anchor_);
  } else if (collapses && move == CaretMove::forward) {
    caret_ = std::max(caret_, anchor_);
  } else {
    caret_ = stop_after(move);
  }
  if (!selects) anchor_ = caret_;
}

void LineEditor::move_to(float x, bool selects) {
  const auto distance = [x](const Stop& stop) { return std::abs(stop.x - x); };
  caret_ = std::ranges::min_element(stops_, {}, distance) - stops_.begin();
  if (!selects) anchor_ = caret_;
}

bool LineEditor::insert(std::string_view bytes, int max_length) {
  const std::string replaced = selection();
  const std::string added =
      printable_line(bytes, max_length - characters_in(text_) + characters_in(replaced));
  const std::size_t start = first_byte();
  text_.replace(start, replaced.size(), added);
  shape();
  caret_ = anchor_ =
      std::ranges::lower_bound(stops_, start + added.size(), {}, &Stop::byte) - stops_.begin();
  return added != replaced;
}

}  // namespace gnomon::overlay
