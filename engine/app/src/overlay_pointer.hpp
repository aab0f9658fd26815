#pragma once

#include <optional>

#include "gnomon/overlay/overlay.hpp"
#include "gnomon/platform/input.hpp"

namespace gnomon::detail {

/// Shares the pointer between an overlay's buttons and the program. An App meets the overlay only
/// when drawing, after the program has read the input, so it goes by where the pointer was then.
class OverlayPointer {
 public:
  /// Takes the pointer from `input` if it was on a button.
  void begin_frame(Input& input);
  /// Replays the frame's events, so that a click shorter than a frame counts too.
  void feed(const Input& input, Overlay& overlay);

 private:
  std::optional<Vec2> point_;
  bool down_ = false;
  bool on_button_ = false;
  bool taken_by_tool_ = false;
  bool program_drags_ = false;
};

}  // namespace gnomon::detail
