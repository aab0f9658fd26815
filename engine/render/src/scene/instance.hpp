#pragma once

#include <array>
#include <cstdint>

#include "gnomon/gpu/vertex_array.hpp"

#include "slots.hpp"

namespace gnomon::detail {

/// The part of a material that each instance carries, so that materials which differ only in
/// these are drawn together.
struct MaterialFactors {
  std::array<std::uint32_t, 2> color{};  ///< Four half floats.
  std::uint8_t roughness = 0;
  std::uint8_t metallic = 0;
  std::uint8_t receives_shadows = 0;
  std::uint8_t layer_mask_index = 0;  ///< For decals.
  std::uint32_t emission = 0;         ///< RGBE.
};

/// The instanced vertex attributes of surface.vert.glsl.
struct Instance {
  std::array<Vec4, 3> rows;  ///< Of scene_from_mesh.
  MaterialFactors factors;
  std::uint32_t pose;  ///< The first texel of its pose, if the mesh deforms.

  static constexpr int binding = in_rows;

  static void declare(const gpu::VertexArray& vertices) {
    for (int row = 0; row < 3; ++row)
      vertices.enable({in_rows + row, binding, 4, gpu::Scalar::f32, row * sizeof(Vec4)});
    vertices.enable({in_factors, binding, 4, gpu::Scalar::u32, offsetof(Instance, factors)});
    vertices.enable({in_pose, binding, 1, gpu::Scalar::u32, offsetof(Instance, pose)});
    vertices.set_per_instance(binding, true);
  }
};

}  // namespace gnomon::detail
