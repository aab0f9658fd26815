#pragma once

#include <memory>

#include "gnomon/platform/frame.hpp"
#include "gnomon/platform/input.hpp"

namespace gnomon {

class Overlay;

/// Shares the pointer, the keyboard and gamepads between overlays and a program that has no App,
/// which does this by itself. It goes by what the overlays wanted in the frame before, so the key
/// that opens a menu does not also act in it.
class OverlayInput {
 public:
  OverlayInput();
  OverlayInput(const OverlayInput&) = delete;
  OverlayInput& operator=(const OverlayInput&) = delete;
  ~OverlayInput();

  /// Call it before the program reads the input. It takes from it what goes to an overlay.
  void begin_frame(Input& input);
  /// Call it once a frame for each overlay, before that one's `update`. Of several overlays with a
  /// focus, the last gets the keys.
  void feed(const Input& input, const Frame& frame, Overlay& overlay);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gnomon
