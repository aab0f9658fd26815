// What the ScalarColors and Clipping components do to a fragment.

#if SCALARS
#include "common/color.glsl"

// The value at the map's start, the inverse of its span, and the ends of the filter.
layout(location = uniform_scalar_ranges) uniform vec4 scalar_ranges;
layout(location = uniform_scalar_switches) uniform ivec2 maps_and_filters;
// In sRGB bytes.
layout(location = uniform_scalar_map) uniform uvec4 scalar_map[scalar_map_colors / 4];

vec3 scalar_color(float value) {
  float fraction = clamp((value - scalar_ranges.x) * scalar_ranges.y, 0.0, 1.0);
  int index = int(fraction * float(scalar_map_colors - 1) + 0.5) & (scalar_map_colors - 1);
  vec3 color = linear_from_srgb(unpackUnorm4x8(scalar_map[index >> 2][index & 3]).rgb);
  return isnan(value) ? vec3(0.2) : color;
}
#endif

#if CLIPPED
layout(location = uniform_clip_planes) uniform vec4 clip_planes[clip_plane_count];
#endif

bool is_cut_away() {
  bool cut = false;
#if SCALARS
  cut = maps_and_filters.y != 0 && (isnan(v_scalar) || v_scalar < scalar_ranges.z || v_scalar > scalar_ranges.w);
#endif
#if CLIPPED
#if LINE_SET
  // A segment's quad is cut at the near plane and has room for caps, so v_position is off.
  float share = clamp(v_stroke.x / max(v_stroke.z, 1e-4), 0.0, 1.0);
  vec2 weights = vec2(1.0 - share, share) / v_line_distances_depths.zw;
  vec3 place = mix(v_line_start, v_line_end, weights.y / (weights.x + weights.y));
#else
  vec3 place = v_position;
#endif
  for (int i = 0; i < clip_plane_count; ++i) cut = cut || dot(clip_planes[i], vec4(place, 1.0)) < 0.0;
#endif
  return cut;
}
