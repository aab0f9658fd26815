// Averages 2×2 samples in linear light.

#include "common/color.glsl"

layout(binding = unit_source) uniform sampler2D picture;  // Premultiplied sRGB.

layout(location = 0) out vec4 color;

void main() {
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 4; ++i) {
    vec4 tap = texelFetch(picture, 2 * ivec2(gl_FragCoord.xy) + ivec2(i & 1, i >> 1), 0);
    sum += vec4(linear_from_srgb(tap.rgb / max(tap.a, 1e-6)), 1.0) * tap.a;
  }
  color = vec4(srgb_from_linear(sum.rgb / max(sum.a, 1e-6)), 1.0) * (0.25 * sum.a);
}
