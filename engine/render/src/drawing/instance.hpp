#pragma once

#include <array>
#include <cstdint>
#include <optional>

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

  friend bool operator==(const MaterialFactors&, const MaterialFactors&) = default;
};

/// Takes the first UVs to the places in all of a material's maps.
struct UvTransform {
  Vec4 columns{1, 0, 0, 1};
  Vec2 offset{0};

  friend bool operator==(const UvTransform&, const UvTransform&) = default;
};

/// What surface.vert.glsl knows of one model.
struct Instance {
  std::array<Vec4, 3> rows;  ///< Of scene_from_mesh.
  MaterialFactors factors;
  std::optional<std::uint32_t> pose;  ///< The first texel of its pose, if the mesh deforms.
  std::optional<UvTransform> uv;      ///< If its material has maps.

  friend bool operator==(const Instance&, const Instance&) = default;
};

/// Gives a vertex array the input that says where each instance lies in the InstanceTable.
inline void declare_instance(const gpu::VertexArray& vertices) {
  vertices.enable({in_instance, in_instance, 1, gpu::Scalar::u32});
  vertices.set_per_instance(in_instance, true);
}

}  // namespace gnomon::detail
