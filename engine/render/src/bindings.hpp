#pragma once

#include "gnomon/gpu/context.hpp"

// The numbers that the shaders' layout qualifiers give. Texture units 0 to 5 belong to each pass.
namespace gnomon::detail {

namespace unit {
inline constexpr GLuint panorama = 7;
inline constexpr GLuint shadow_atlas = 8;
inline constexpr GLuint light_texels = 9;
inline constexpr GLuint tile_ranges = 10;
inline constexpr GLuint tile_lamps = 11;
inline constexpr GLuint poses = 12;
inline constexpr GLuint morph_offsets = 13;
inline constexpr GLuint first_custom = 16;  ///< A custom shader's textures start here.
}  // namespace unit

/// Of the programs that draw models.
namespace uniform {
inline constexpr GLint clip_from_relative = 0;
inline constexpr GLint viewpoint = 1;
inline constexpr GLint depth_scale = 2;
inline constexpr GLint alpha_cutoff = 3;
inline constexpr GLint uv_from_sets = 4;
inline constexpr GLint uv_offsets = 9;
inline constexpr GLint normal_scale = 14;
inline constexpr GLint occlusion_strength = 15;
inline constexpr GLint pixels_per_size = 16;
inline constexpr GLint line_join_cap_count = 17;
inline constexpr GLint line_dash_gap_offset = 18;
}  // namespace uniform

}  // namespace gnomon::detail
