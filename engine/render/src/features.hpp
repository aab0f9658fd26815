#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "gnomon/gpu/program.hpp"

namespace gnomon::detail {

/// A set of the switches that shaders are specialised by, so that a frame pays only for what it
/// uses. Each is a macro of the same name in upper case.
using Features = std::uint64_t;

// clang-format off
#define GNOMON_FEATURES(X)                                                                        \
  /* Of a mesh. */                                                                                \
  X(triangles) X(vertex_normals) X(vertex_tangents) X(vertex_colors) X(skinned) X(morphed)        \
  X(eight_joints)                                                                                 \
  /* Of a set of items. */                                                                        \
  X(point_set) X(line_set) X(instance_set)                                                        \
  /* Of a material. The maps are in the order of material_maps. */                                \
  X(color_map) X(metallic_roughness_map) X(normal_map) X(occlusion_map) X(emissive_map)           \
  X(cut_out) X(blended) X(double_sided) X(unlit) X(emissive)                                      \
  X(custom_surface) X(custom_displacement) X(custom_discard)                                      \
  /* Of a pass. */                                                                                \
  X(depth_only) X(linear_depth) X(face_target) X(emission_target) X(to_display)                   \
  X(normal_target) X(picking)                                                                     \
  /* Of the lighting. */                                                                          \
  X(first_sun) X(first_sun_casts) X(more_suns) X(more_suns_cast) X(plain_lamps) X(casting_lamps)  \
  X(spot_lights) X(hard_shadows) X(soft_shadows) X(ambient) X(panorama) X(sun_in_sky)             \
  X(ambient_occlusion) X(fog) X(debug_view)                                                       \
  /* Of the finish. */                                                                            \
  X(neutral_tone) X(aces_tone) X(reinhard_tone) X(dither) X(metered) X(bloom) X(bright_parts)
// clang-format on

namespace feature {

#define GNOMON_FEATURE_BIT(name) name##_bit,
enum Bit { GNOMON_FEATURES(GNOMON_FEATURE_BIT) };
#undef GNOMON_FEATURE_BIT

#define GNOMON_FEATURE_MASK(name) inline constexpr Features name = Features{1} << name##_bit;
GNOMON_FEATURES(GNOMON_FEATURE_MASK)
#undef GNOMON_FEATURE_MASK

}  // namespace feature

constexpr Features when(bool condition, Features features) { return condition ? features : 0; }
constexpr bool has_any(Features set, Features features) { return (set & features) != 0; }

/// A program whose variants are numbered by Features.
gpu::ProgramVariants make_variants(std::string_view vertex, std::string_view fragment);

}  // namespace gnomon::detail
