// What lies behind glass and translucent surfaces. A pass that binds it defines HAS_BACKDROP.

#include "common/frame.glsl"

#ifdef HAS_BACKDROP
layout(binding = unit_backdrop) uniform sampler2D backdrop;  // Radiance, premultiplied by coverage.
layout(binding = unit_depth) uniform sampler2D backdrop_z;

float backdrop_z_at(vec2 pixel) {
  return texelFetch(backdrop_z, clamp(ivec2(pixel), ivec2(0), textureSize(backdrop_z, 0) - 1), 0).x;
}
#endif

// For custom shaders, whose UVs start at the top left: this fragment's UV, and its depth.
#ifdef HAS_BACKDROP
vec3 fragment_place() {
  vec2 uv = 0.5 * gl_FragCoord.xy * frame.pixel_to_ndc;
  return vec3(uv.x, 1.0 - uv.y, depth_from_z(gl_FragCoord.z));
}
#else
vec3 fragment_place() { return vec3(0.0); }
#endif

#if READS_BACKDROP && defined(HAS_BACKDROP)
vec4 gnomon_color_behind(vec2 uv) {
  vec4 radiance = textureLod(backdrop, vec2(uv.x, 1.0 - uv.y), 0.0);
  radiance += frame.background * (1.0 - radiance.a);
  return vec4(radiance.rgb / frame.exposure, radiance.a);
}

float gnomon_depth_behind(vec2 uv) {
  float z = backdrop_z_at(2.0 * vec2(uv.x, 1.0 - uv.y) / frame.pixel_to_ndc);
  return z == 0.0 ? 1e30 : depth_from_z(z);
}
#else
vec4 gnomon_color_behind(vec2 uv) { return vec4(0.0); }
float gnomon_depth_behind(vec2 uv) { return 1e30; }
#endif
