// The G-buffer's layout. The last two targets exist only in frames that need them.
//
//   0  RGBA8       square root of albedo, roughness
//   1  R32UI       normal (24 bits), metallic (6), unlit, receives shadows
//   2  R32UI       face normal (24 bits), occlusion (8)          FACE_TARGET
//   3  R11G11B10F  emission                                      EMISSION_TARGET

#include "surface/surface.glsl"

const uint unlit_bit = 1u << 30;
const uint receives_shadows_bit = 1u << 31;

// Octahedral, 12 bits an axis, with the six axes exact. Cigolle et al., "A Survey of Efficient
// Representations for Independent Unit Vectors", 2014.
uint pack_normal(vec3 n) {
  vec2 p = n.xz / (abs(n.x) + abs(n.y) + abs(n.z));
  if (n.y < 0.0) p = (1.0 - abs(p.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(p, vec2(0.0)));
  ivec2 steps = ivec2(p * 2047.0 + 2047.5);
  return uint(steps.x | steps.y << 12);
}

vec3 unpack_normal(uint bits) {
  vec2 p = vec2(ivec2(bits, bits >> 12) & 4095) * (1.0 / 2047.0) - 1.0;
  float y = 1.0 - abs(p.x) - abs(p.y);
  float fold = max(-y, 0.0);
  p += mix(vec2(-fold), vec2(fold), lessThan(p, vec2(0.0)));
  return normalize(vec3(p.x, y, p.y));
}
