#pragma once

#include "model/drawing.hpp"

namespace gnomon::lottie {

/// Keeps what the contents of layers drew while they stand still, so that they need not be
/// evaluated in every frame.
class RecordingCache {
 public:
  void next_frame(std::size_t slot_count) {
    slots_.resize(slot_count);
    is_recording_ = false;
    ++frame_;
  }

  /// Calls `draw`, or replays what it drew before. `key` names all that this depends on.
  template <class Draw>
  void draw(std::size_t slot_index, std::uint64_t key, Canvas& canvas, const Draw& draw) {
    Slot& slot = slots_[slot_index];
    const bool stood_still = slot.key == key && slot.frame + 1 == frame_;
    if (slot.key != key) slot.is_recorded = false;
    slot.key = key;
    slot.frame = frame_;
    if (slot.is_recorded && canvas.replay(*slot.recording)) return;
    // A layer within one that is being recorded needs no copy of its own.
    if (!stood_still || is_recording_ || (!slot.recording && bytes_ > most_bytes)) return draw();

    if (slot.recording) bytes_ -= slot.recording->memory();
    if (!slot.recording) slot.recording = std::make_unique<Canvas::Recording>();
    slot.is_recorded = false;
    is_recording_ = true;
    canvas.begin_recording(*slot.recording);
    draw();
    canvas.end_recording(*slot.recording);
    is_recording_ = false;
    slot.is_recorded = true;
    bytes_ += slot.recording->memory();
  }

  std::size_t memory() const { return bytes_ + slots_.capacity() * sizeof(Slot); }

 private:
  static constexpr std::size_t most_bytes = 16U << 20U;

  /// One layer, in one use of its precomp.
  struct Slot {
    std::uint64_t key = 0;
    std::uint32_t frame = 0;  ///< In which it was last drawn.
    bool is_recorded = false;
    std::unique_ptr<Canvas::Recording> recording;
  };

  std::vector<Slot> slots_;
  std::uint32_t frame_ = 0;
  bool is_recording_ = false;
  std::size_t bytes_ = 0;
};

}  // namespace gnomon::lottie
