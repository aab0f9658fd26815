#pragma once

#include <vector>

#include "drawing/instance.hpp"

namespace gnomon::detail {

/// A scene's instances on the GPU. One is uploaded when it is first drawn, and stays until it
/// changes.
///
/// The table is a log: a changed instance is appended, and its old place lies waste. So a frame's
/// changes are one write, wherever they are in the scene, and never to what the GPU may be reading.
class InstanceTable {
 public:
  /// Drawables from `count` on are forgotten.
  void resize(std::uint32_t count);
  void forget(std::uint32_t drawable) {
    if (places_[drawable] < start_) return;
    places_[drawable] = 0;
    --live_;
  }
  /// Starts the log afresh if half of it is waste. No queue may be waiting to be drawn.
  void collect_garbage();

  /// The first texel of a drawable's instance, which `make` returns if the table lacks it.
  template <class Make>
  std::uint32_t place_of(std::uint32_t drawable, const Make& make) {
    std::uint32_t& place = places_[drawable];
    if (place < start_) {
      place = start_ + append(make());
      ++live_;
    }
    return place - start_;
  }
  /// The same for one that is drawn only once.
  std::uint32_t append(const Instance& instance);
  void upload();
  void bind() const { view_.bind(unit_instances); }

 private:
  // Texels are counted on through all logs, so that a new log needs no pass over the places.
  std::vector<std::uint32_t> places_;  // By drawable. Below `start_`: it has none.
  std::uint32_t start_ = 1;
  std::uint32_t uploaded_ = 0;  // Texels of this log.
  std::size_t appended_ = 0;    // Instances of this log,
  std::size_t live_ = 0;        // and those of them that are not waste.
  std::vector<glm::uvec4> pending_;
  gpu::Buffer buffer_;
  gpu::BufferView view_{gpu::Format::rgba32ui};
};

}  // namespace gnomon::detail
