#include "common/frame.glsl"

layout(binding = unit_source) uniform sampler2D occlusion_buffer;  // Half size: visibility and depth.

// Bilinear, but among the neighbours at about this depth.
float ambient_visibility(ivec2 pixel, float depth) {
  ivec2 last = textureSize(occlusion_buffer, 0) - 1;
  vec2 sum = vec2(0.0);
  for (int i = 0; i < 4; ++i) {
    ivec2 near = (pixel + ivec2(i & 1, i >> 1)) >> 1;
    vec2 tap = texelFetch(occlusion_buffer, min(near, last), 0).xy;
    sum += vec2(tap.x, 1.0) / (abs(tap.y - depth) + 4.0 * frame.pixel_size * spread_at(depth));
  }
  return sum.x / sum.y;
}
