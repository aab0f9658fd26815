#pragma once

#include "gnomon/scene/layers.hpp"

#include "scene/drawables.hpp"
#include "scene/inherited.hpp"

namespace gnomon::detail {

/// Which drawables are in none of a camera's layers.
class LayerFilter {
 public:
  void update(Graph& graph, std::uint32_t camera_layers) {
    layers_.update(graph);
    shown_ = camera_layers;
    hides_any_ = !layers_.empty() || (shown_ & Layers().mask) == 0;
  }

  bool hides(const Drawables& drawables, std::uint32_t index) const {
    return hides_any_ && (mask_of(drawables, index) & shown_) == 0;
  }
  /// Those that have or inherit Layers.
  std::span<const std::uint32_t> nodes() const { return layers_.nodes(); }
  std::uint32_t mask_of(const Drawables& drawables, std::uint32_t index) const {
    const Layers* layers = layers_.of(drawables.node_of(index));
    return (layers != nullptr ? *layers : Layers()).mask;
  }

 private:
  Inherited<Layers> layers_;
  std::uint32_t shown_ = 0;
  bool hides_any_ = false;
};

}  // namespace gnomon::detail
