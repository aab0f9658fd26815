// Halves a texture with straight alpha. Each texel's colour counts by its alpha.

layout(binding = unit_source) uniform sampler2D source;
layout(location = 0) out vec4 result;

void main() {
  ivec2 size = textureSize(source, 0);
  vec2 scale = vec2(size) / vec2(max(size / 2, 1));  // Above 2 for an odd side.
  vec4 weighted = vec4(0.0);
  vec3 plain = vec3(0.0);
  for (int i = 0; i < 4; ++i) {
    vec4 texel = texelFetch(source, ivec2((gl_FragCoord.xy + vec2(i & 1, i >> 1) * 0.5 - 0.25) * scale), 0);
    weighted += vec4(texel.rgb, 1.0) * texel.a;
    plain += texel.rgb;
  }
  result = vec4(weighted.a > 0.0 ? weighted.rgb / weighted.a : 0.25 * plain, 0.25 * weighted.a);
}
