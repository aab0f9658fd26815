// Averages 3×3 cells of ambient occlusion, without crossing edges in depth.

#include "common/frame.glsl"

layout(binding = 5) uniform sampler2D noisy;

layout(location = 0) out vec2 openness_depth;

void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  ivec2 last = textureSize(noisy, 0) - 1;
  float depth = texelFetch(noisy, cell, 0).y;
  float tolerance = 40.0 * frame.pixel_size * spread_at(depth);
  vec2 sum = vec2(0.0);
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      vec2 tap = texelFetch(noisy, clamp(cell + ivec2(x, y), ivec2(0), last), 0).xy;
      if (abs(tap.y - depth) <= tolerance) sum += vec2(tap.x, 1.0);
    }
  }
  openness_depth = vec2(max(sum.x / sum.y, 0.1), depth);
}
