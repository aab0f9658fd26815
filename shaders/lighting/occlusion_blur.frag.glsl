// Blurs ambient occlusion along one axis, without crossing edges in depth. The weights are those of
// two boxes of three cells, so the pattern of the spirals cancels.

#include "common/frame.glsl"

layout(binding = unit_source) uniform sampler2D noisy;
uniform ivec2 axis;

layout(location = 0) out vec2 visibility_depth;

void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  ivec2 last = textureSize(noisy, 0) - 1;
  float depth = texelFetch(noisy, cell, 0).y;
  float tolerance = 40.0 * frame.pixel_size * spread_at(depth);
  vec2 sum = vec2(0.0);
  for (int i = -2; i <= 2; ++i) {
    vec2 tap = texelFetch(noisy, clamp(cell + i * axis, ivec2(0), last), 0).xy;
    if (abs(tap.y - depth) <= tolerance) sum += vec2(tap.x, 1.0) * float(3 - abs(i));
  }
  visibility_depth = vec2(sum.x / sum.y, depth);
}
