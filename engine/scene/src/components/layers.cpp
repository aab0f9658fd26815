#include "gnomon/scene/layers.hpp"

namespace gnomon {

std::uint32_t layers_of(Node node) {
  for (; node; node = node.parent()) {
    if (const auto* layers = node.try_get<Layers>()) return layers->mask;
  }
  return Layers().mask;
}

}  // namespace gnomon
