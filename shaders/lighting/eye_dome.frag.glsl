// Eye-dome lighting: Boucheny, "Visualisation scientifique de grands volumes de données", 2009.
// Depths count in widths of a pixel, so that it looks alike at any scale and in either projection.

#include "common/frame.glsl"

layout(binding = unit_depth) uniform sampler2D z_buffer;
uniform float strength;
uniform int radius;  // Pixels.

layout(location = 0) out vec4 darkness;

const float steepest = 12.0;  // Or every silhouette would be black.

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float z = texelFetch(z_buffer, pixel, 0).x;
  if (z == 0.0) discard;
  float depth = depth_from_z(z);
  float pixel_metres = frame.pixel_size * spread_at(depth);
  float rise = 0.0;
  for (int i = 0; i < 9; ++i) {
    vec2 way = vec2(i % 3 - 1, i / 3 - 1) * float(radius);
    float other = texelFetch(z_buffer, clamp(pixel + ivec2(way), ivec2(0), textureSize(z_buffer, 0) - 1), 0).x;
    if (i != 4 && other > z) rise += min((depth - depth_from_z(other)) / (pixel_metres * length(way)), steepest);
  }
  darkness = vec4(0.0, 0.0, 0.0, 1.0 - exp(-0.05 * strength * rise));
}
