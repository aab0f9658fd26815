#pragma once

#include "camera_view.hpp"
#include "scene/draw_queue.hpp"
#include "scene/layer_filter.hpp"

namespace gnomon::detail {

/// The models in the camera's view, sorted and queued for drawing.
class VisibleModels {
 public:
  void collect(const Drawables& drawables, const LayerFilter& layers, const CameraView& view);

  std::span<const std::uint32_t> nodes() const { return nodes_; }
  const DrawQueue& queue() const { return queue_; }
  DrawQueue::Range opaque() const { return opaque_; }    ///< Roughly near to far.
  DrawQueue::Range blended() const { return blended_; }  ///< Far to near.

 private:
  struct Candidate {
    float depth;
    std::uint32_t node;
  };

  void append_near_to_far();

  std::vector<Candidate> solid_;
  std::vector<Candidate> see_through_;
  std::vector<std::uint32_t> nodes_;
  DrawQueue queue_;
  DrawQueue::Range opaque_;
  DrawQueue::Range blended_;
};

}  // namespace gnomon::detail
