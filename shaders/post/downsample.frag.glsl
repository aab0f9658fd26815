// Averages 2×2 samples in linear light.

#include "common/color.glsl"

layout(binding = unit_source) uniform sampler2D picture;  // Premultiplied sRGB.

layout(location = 0) out vec4 color;

void main() {
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 4; ++i) {
    sum += decode_picture(texelFetch(picture, 2 * ivec2(gl_FragCoord.xy) + ivec2(i & 1, i >> 1), 0));
  }
  color = encode_picture(0.25 * sum);
}
