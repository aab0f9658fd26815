// Premultiplied sRGB in, and out.

#include "overlay/blend.glsl"

layout(binding = unit_source) uniform sampler2D picture;
#if BLEND
layout(binding = unit_second_source) uniform sampler2D backdrop;
uniform ivec3 backdrop_corner_and_mode;
#endif

layout(location = 0) noperspective in vec2 local;
layout(location = 1) noperspective in vec2 from_centre;
layout(location = 2) flat in vec4 half_size_radius_border;
layout(location = 3) flat in vec4 color;
layout(location = 4) flat in vec4 border_color;

layout(location = 0) out vec4 result;

// The share of the pixel inside the rounded rectangle, shrunk by `inset`. It is exact along upright
// edges, also of a rectangle that is thinner than a pixel.
float coverage(float inset) {
  vec2 half_size = half_size_radius_border.xy - inset;
  float radius = max(half_size_radius_border.z - inset, 0.0);
  vec2 inside = half_size - abs(from_centre);
  vec2 across = clamp(min(inside + 0.5, 2.0 * half_size), 0.0, 1.0);
  vec2 into_corner = radius - inside;
  float corner = clamp(radius + 0.5 - length(into_corner), 0.0, 1.0);
  bool rounded = radius > 0.0 && min(into_corner.x, into_corner.y) > 0.0;
  return min(across.x * across.y, rounded ? corner : 1.0);
}

void main() {
#if ALIGNED
  result = texelFetch(picture, ivec2(local), 0) * color;
#elif PICTURE
  result = texture(picture, local / vec2(textureSize(picture, 0))) * color * coverage(0.0);
#elif CLIP
  result = vec4(coverage(0.0));
#elif MARKS
  result = color * coverage(0.0);
#else
  float outer = coverage(0.0);
  float border = outer - coverage(half_size_radius_border.w);
  result = color * outer + (border_color - color * border_color.a) * border;
#endif

#if BLEND
  vec4 below = texelFetch(backdrop, ivec2(gl_FragCoord.xy) - backdrop_corner_and_mode.xy, 0);
  result.rgb = blended_source(result, below, backdrop_corner_and_mode.z);
#endif
}
