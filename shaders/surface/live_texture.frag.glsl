// Turns an overlay's premultiplied sRGB into a material's texture, one level at a time.

#include "common/color.glsl"

layout(binding = unit_source) uniform sampler2D source;
layout(location = 0) out vec4 result;

#if STRAIGHTEN
uniform int level;
uniform int level_count;
uniform bool uses_alpha;

// A clear texel takes the colour of the nearest ink, found in the smaller levels, so that filtering
// next to it gives no dark fringe.
void main() {
  vec4 texel = texelFetch(source, ivec2(gl_FragCoord.xy), level);
  vec2 uv = gl_FragCoord.xy / vec2(textureSize(source, level));
  vec4 ink = texel;
  for (int smaller = level + 1; smaller < level_count && ink.a < 1e-4; ++smaller) {
    ink = textureLod(source, uv, float(smaller));
  }
  result = vec4(uses_alpha ? ink.rgb / max(ink.a, 1e-6) : texel.rgb, texel.a);
}
#else
// Weighted by alpha and linear, which is the form in which texels can be averaged.
void main() {
  vec4 texel = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
  vec3 straight = min(texel.rgb / max(texel.a, 1e-6), 1.0);
  result = vec4(SRGB == 1 ? linear_from_srgb(straight) : straight, 1.0) * texel.a;
}
#endif
