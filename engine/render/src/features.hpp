#pragma once

#include <array>
#include <string_view>

#include "gnomon/gpu/program.hpp"
#include "gnomon/scene/internal/material_maps.hpp"

namespace gnomon::detail {

/// A set of the switches that shaders are specialised by, so that a frame pays only for what it
/// uses. Each is a macro of the same name in upper case.
using Features = gpu::Variant;

// clang-format off
#define GNOMON_FEATURES(X)                                                                        \
  /* Of a mesh. */                                                                                \
  X(triangles) X(vertex_normals) X(vertex_tangents) X(vertex_colors) X(skinned) X(morphed)        \
  X(eight_joints)                                                                                 \
  /* Of a set of items. */                                                                        \
  X(point_set) X(line_set) X(instance_set) X(sprite) X(polygon_set)                                                        \
  /* Of a node's Treatment. */                                                                    \
  X(scalars) X(clipped)                                                                           \
  /* Of a material, besides its maps. */                                                          \
  X(cut_out) X(blended) X(double_sided) X(unlit) X(emissive)                                      \
  X(additive) X(premultiplied) X(translucent_caster)                                              \
  X(custom_surface) X(custom_displacement) X(custom_discard) X(reads_backdrop)                    \
  /* Of a material that has more than the G-buffer holds. Each of the others implies the first. */ \
  X(layered) X(clearcoat) X(sheen) X(iridescence) X(anisotropy) X(transmission)                   \
  X(diffuse_transmission) X(volume) X(dispersion)                                                 \
  /* Of a pass. */                                                                                \
  X(depth_only) X(lamp_map) X(face_target) X(emission_target) X(to_display)                       \
  X(normal_target) X(picking) X(peeling) X(motion) X(shadow_tint) X(specular_aa) X(decals)                  \
  /* Of the lighting. */                                                                          \
  X(first_sun) X(first_sun_casts) X(more_suns) X(more_suns_cast) X(plain_lamps) X(casting_lamps)  \
  X(spot_lights) X(hard_shadows) X(soft_shadows) X(ambient) X(panorama) X(sun_in_sky)             \
  X(ambient_occlusion) X(fog) X(debug_view) X(tinted_shadows) X(indirect) X(glossy) X(reflections)                                     \
  /* Of post-processing. */                                                                       \
  X(neutral_tone) X(aces_tone) X(reinhard_tone) X(dither) X(metered) X(bloom) X(bright_parts)    \
  X(agx_tone) X(upscaled) X(linear_picture)
// clang-format on

namespace feature {

#define GNOMON_FEATURE_BIT(name) name##_bit,
enum Bit { GNOMON_FEATURES(GNOMON_FEATURE_BIT) first_map_bit };
#undef GNOMON_FEATURE_BIT

#define GNOMON_FEATURE_MASK(name) inline constexpr Features name = Features::bit(name##_bit);
GNOMON_FEATURES(GNOMON_FEATURE_MASK)
#undef GNOMON_FEATURE_MASK

}  // namespace feature

constexpr Features when(bool condition, Features features) { return condition ? features : 0; }
constexpr bool has_any(Features set, Features features) { return (set & features) != 0; }

// Each of a material's maps is a feature too.
static_assert(feature::first_map_bit + material_map_table.size() <= Features::size);

constexpr Features map_feature(std::size_t row) {
  return Features::bit(feature::first_map_bit + row);
}
constexpr Features map_feature(TextureMap MaterialData::*member) {
  std::size_t row = 0;
  while (material_map_table.at(row).member != member) ++row;
  return map_feature(row);
}
/// A variant's maps take consecutive texture units and uniforms. This is one's place among them.
constexpr int map_index(Features variant, std::size_t row) {
  int index = 0;
  for (std::size_t before = 0; before < row; ++before)
    index += has_any(variant, map_feature(before)) ? 1 : 0;
  return index;
}

namespace feature {
inline constexpr Features color_map = map_feature(&MaterialData::color_map);
inline constexpr Features normal_map = map_feature(&MaterialData::normal_map);
inline constexpr Features emissive_map = map_feature(&MaterialData::emissive_map);
inline constexpr Features occlusion_map = map_feature(&MaterialData::occlusion_map);

inline constexpr Features any_lamps = plain_lamps | casting_lamps;
inline constexpr Features any_shadows = first_sun_casts | more_suns_cast | casting_lamps;
inline constexpr Features custom_shading = custom_surface | custom_displacement;
/// Drawn after the opaque surfaces and the sky.
inline constexpr Features see_through = blended | transmission;
}  // namespace feature

/// A program whose variants are numbered by Features.
gpu::ProgramVariants make_variants(std::string_view vertex, std::string_view fragment);

}  // namespace gnomon::detail
