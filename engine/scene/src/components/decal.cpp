#include "gnomon/scene/decal.hpp"

#include <algorithm>

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/scene/detail/descriptions.hpp"

namespace gnomon {

void Decal::validate() const {
  detail::validate_fields(detail::described(*this), "Decal.");
  if (roughness_map && !roughness) throw Error("Decal.roughness_map needs a roughness to multiply");
}

void Decal::advance(Node node, Seconds delta) {
  if (!lifetime) return;
  lifetime = std::max(*lifetime - delta, Seconds(0));
  if (*lifetime == Seconds(0)) node.remove();
}

}  // namespace gnomon
