// A material's maps, and its colour and coverage.

#define VARYING in
#include "common/noise.glsl"
#include "surface/varyings.glsl"
#include "surface/treatment.glsl"

#if ANY_MAP
layout(binding = unit_first_map) uniform sampler2D maps[MAP_COUNT];
layout(location = uniform_uv_from_sets) uniform mat4x2 uv_from_sets[MAP_COUNT];  // Chooses the UV set, scales and rotates.
layout(location = uniform_uv_offsets) uniform vec2 uv_offsets[MAP_COUNT];

#define MAP_UV(map) (uv_from_sets[map] * v_uvs + uv_offsets[map])
#define SAMPLE_MAP(map) texture(maps[map], MAP_UV(map))
#endif

#if SHADED || CUT_OUT
vec4 base_color() {
  vec4 color = vec4(unpackHalf2x16(v_factors.x), unpackHalf2x16(v_factors.y));
#if VERTEX_COLORS
  color *= v_color;
#endif
#if COLOR_MAP
  color *= SAMPLE_MAP(COLOR_MAP_INDEX);
#endif
#if SCALARS && SHADED
  if (maps_and_filters.x != 0) color.rgb = scalar_color(v_scalar);
#endif
  return color;
}
#endif

#if CUT_OUT
layout(location = uniform_cutoff) uniform vec2 cutoff_and_hardness;

// The alpha below which this fragment is cut out. A mipmap of thin leaves holds the share that they
// cover, which soon lies below any fixed cutoff. There the threshold is noise, so that this share of
// the fragments stays. Wyman and McGuire, "Hashed Alpha Testing", 2017.
float alpha_threshold() {
  float cutoff = cutoff_and_hardness.x;
#if COLOR_MAP
  float factor = unpackHalf2x16(v_factors.y).y;
#if VERTEX_COLORS
  factor *= v_color.a;
#endif
  vec2 texel = MAP_UV(COLOR_MAP_INDEX) * vec2(textureSize(maps[COLOR_MAP_INDEX], 0));
  // Texels in a pixel. The noise is fixed to the surface, in cells of at most a pixel.
  vec2 footprint = max(abs(dFdx(texel)), abs(dFdy(texel)));
  float noise = interleaved_gradient_noise(mod(floor(texel * exp2(-floor(log2(max(footprint, 1.0))))), 1024.0));
  float minified = clamp(max(footprint.x, footprint.y) - 1.0, 0.0, 1.0);
  // An edge that the pixels resolve keeps its area without noise, and stays clean.
  float unresolved = 1.0 - smoothstep(0.45, 0.8, fwidth(SAMPLE_MAP(COLOR_MAP_INDEX).a));
  if (cutoff > 0.0 && cutoff <= factor) {
    cutoff = mix(cutoff, factor * mix(0.01, 0.99, noise), cutoff_and_hardness.y * minified * unresolved);
  }
#endif
  return cutoff;
}
#endif
