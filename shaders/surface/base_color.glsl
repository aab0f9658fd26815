// A material's maps, and its colour and coverage.

#define VARYING in
#include "surface/varyings.glsl"

// In the order of material_maps in batch.hpp.
const int color_map = 0;
const int metallic_roughness_map = 1;
const int normal_map = 2;
const int occlusion_map = 3;
const int emissive_map = 4;

#if ANY_MAP
layout(binding = 0) uniform sampler2D maps[5];
layout(location = 4) uniform mat4x2 uv_from_sets[5];  // Chooses the UV set, scales and rotates.
layout(location = 9) uniform vec2 uv_offsets[5];

#define MAP_UV(map) (uv_from_sets[map] * v_uvs + uv_offsets[map])
#define SAMPLE_MAP(map) texture(maps[map], MAP_UV(map))
#endif

#if CUT_OUT
layout(location = 3) uniform float alpha_cutoff;
#endif

#if SHADED || CUT_OUT
vec4 base_color() {
  vec4 color = vec4(unpackHalf2x16(v_factors.x), unpackHalf2x16(v_factors.y));
#if VERTEX_COLORS
  color *= v_color;
#endif
#if COLOR_MAP
  color *= SAMPLE_MAP(color_map);
#endif
  return color;
}
#endif
