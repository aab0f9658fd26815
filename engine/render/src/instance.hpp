#pragma once

#include <array>
#include <cstdint>

#include "gnomon/core/math.hpp"

namespace gnomon::detail {

/// The part of a material that each instance carries, so that materials which differ only in
/// these are drawn together.
struct MaterialFactors {
  std::array<std::uint32_t, 2> color{};  ///< Four half floats.
  std::uint8_t roughness = 0;
  std::uint8_t metallic = 0;
  std::uint8_t receives_shadows = 0;
  std::uint8_t unused = 0;
  std::uint32_t emission = 0;  ///< RGBE.
};

/// The instanced vertex attributes of surface.vert.glsl.
struct Instance {
  std::array<Vec4, 3> rows;  ///< Of scene_from_mesh.
  MaterialFactors factors;
  std::uint32_t pose;  ///< The first texel of its pose, if the mesh deforms.
};

}  // namespace gnomon::detail
