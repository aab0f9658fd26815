#include "lighting/occlusion_texel.glsl"

layout(binding = unit_source) uniform usampler2D occlusion_buffer;  // Half size.

// Bilinear, but among the neighbours at about this depth.
float ambient_visibility(ivec2 pixel, float depth) {
  uvec4 taps = textureGather(occlusion_buffer, vec2((pixel >> 1) + 1) / vec2(textureSize(occlusion_buffer, 0)));
  vec2 between = vec2(pixel & 1);
  vec4 weights = vec4(between.y, between.x * between.y, between.x, 1.0) /
                 (abs(depths_in(taps) - stored_depth(depth)) + 4.0 * frame.pixel_size * spread_at(depth));
  return dot(weights, visibilities_in(taps)) / dot(weights, vec4(1.0));
}
