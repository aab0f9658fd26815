#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <vector>

#include "gnomon/core/pixel_source.hpp"

namespace gnomon::overlay {

using detail::PixelFrame;

/// Hands pictures from a worker to the main thread, and makes neither wait:
///
///     free → rendering → ready → uploading → free
///
/// Only `finish` is the worker's; all else is the main thread's. A free slot keeps its picture.
class Mailbox {
 public:
  enum class State : std::uint8_t { free, rendering, ready, uploading };

  struct Slot {
    std::atomic<State> state = State::free;
    std::vector<Rgba8> memory;
    PixelFrame frame;
  };

  /// A free slot, now rendering, or null. It prefers the one that holds the newest picture.
  Slot* begin();
  static void finish(Slot& slot) { slot.state = State::ready; }
  /// Gives up the pictures that are ready, as a newer one is about to be drawn.
  void discard_ready();

  /// The newest picture, now uploading, if it is newer than `known_serial`. Frees any older one.
  const PixelFrame* acquire(std::uint64_t known_serial);
  /// A picture that was not copied is ready again.
  void release(bool copied);

  State state(int slot) const { return slots_.at(slot).state; }
  std::size_t bytes() const;

 private:
  std::array<Slot, 2> slots_;
  std::uint64_t last_serial_ = 0;
};

}  // namespace gnomon::overlay
