#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/overlay/internal/menu.hpp"

namespace gnomon::overlay {

/// The first `max_length` characters of `bytes`, without control characters and what is not UTF-8.
std::string printable_line(std::string_view bytes, int max_length);

/// One shaped line of text, with a caret and a selection. The caret rests only between clusters, so
/// a letter and its accents are edited as one.
class LineEditor {
 public:
  /// Puts the caret at the end. `text` must be a printable line.
  void reset(std::string text, const Font& font);

  const std::string& text() const { return text_; }
  const Path& outline() const { return outline_; }  ///< From x = 0, with the baseline at y = 0.
  float width() const { return width_; }
  float caret_x() const { return stops_[caret_].x; }
  float anchor_x() const { return stops_[anchor_].x; }  ///< The other end of the selection.
  bool has_selection() const { return caret_ != anchor_; }
  std::string selection() const { return text_.substr(first_byte(), end_byte() - first_byte()); }

  void move(detail::CaretMove move, bool selects);
  void move_to(float x, bool selects);
  /// Replaces the selection, and returns whether the text changed.
  bool insert(std::string_view bytes, int max_length);

 private:
  /// A place for the caret.
  struct Stop {
    std::size_t byte = 0;
    float x = 0;
  };

  void shape();
  std::size_t stop_after(detail::CaretMove move) const;
  std::size_t first_byte() const { return stops_[std::min(caret_, anchor_)].byte; }
  std::size_t end_byte() const { return stops_[std::max(caret_, anchor_)].byte; }

  std::string text_;
  Font font_;
  Path outline_;
  float width_ = 0;
  std::vector<Stop> stops_{Stop{}};  // In the order of their bytes.
  std::size_t caret_ = 0;            // Indices into `stops_`.
  std::size_t anchor_ = 0;
};

}  // namespace gnomon::overlay
