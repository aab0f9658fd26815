#include "common/frame.glsl"

// Each is bounced radiance, and the share of the environment's that gets through.
struct Indirect {
  vec4 diffuse;
  vec4 specular;
};

const Indirect open_sky = Indirect(vec4(0.0, 0.0, 0.0, 1.0), vec4(0.0, 0.0, 0.0, 1.0));

// The pixel that stands for a block of 2×2. It alternates, so that a face one pixel wide has its own.
ivec2 gathered_pixel(ivec2 cell) { return min(2 * cell + (cell.yx & 1), ivec2(2.0 / frame.pixel_to_ndc - 0.5)); }

// Floats of 16 bits with no sign and six for the exponent, which need only a shift to unpack.
const uint short_float_bias = 80u << 23;

uvec2 pack_light(vec4 light) {
  uvec4 bits = floatBitsToUint(clamp(light, 1e-14, 6e4)) - short_float_bias + 0x1000u >> 13;
  return bits.xy | bits.zw << 16;
}

vec4 unpack_light(uvec2 bits) { return uintBitsToFloat((uvec4(bits << 13, bits >> 3) & 0x1FFFE000u) + short_float_bias); }

// A rough lobe leans towards the normal.
vec3 lobe_axis(vec3 normal, vec3 to_eye, float roughness) {
  float alpha = roughness * roughness;
  return normalize(mix(reflect(-to_eye, normal), normal, alpha * alpha));
}
