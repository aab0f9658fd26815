// The sRGB transfer function of IEC 61966-2-1, and luminance by its primaries.

// For 0 to 1. A minimax fit in the fourth root stands in for the power, within 0.01 of a byte's step.
vec3 srgb_from_linear(vec3 linear) {
  vec3 t = sqrt(sqrt(linear));
  vec3 curve = (((0.07847292 * t - 0.32903138) * t + 1.11754513) * t + 0.19781441) * t - 0.06480108;
  return mix(curve, 12.92 * linear, lessThanEqual(linear, vec3(0.0031308)));
}

vec3 linear_from_srgb(vec3 srgb) {
  vec3 curve = pow((srgb + 0.055) / 1.055, vec3(2.4));
  return mix(curve, srgb / 12.92, lessThanEqual(srgb, vec3(0.04045)));
}

float max_of(vec3 color) { return max(color.r, max(color.g, color.b)); }
float min_of(vec3 color) { return min(color.r, min(color.g, color.b)); }

// Pictures are stored as sRGB times alpha, and averaged as linear light times alpha.
vec4 decode_picture(vec4 stored) { return vec4(linear_from_srgb(stored.rgb / max(stored.a, 1e-6)), 1.0) * stored.a; }
vec4 encode_picture(vec4 linear) { return vec4(srgb_from_linear(min(linear.rgb / max(linear.a, 1e-6), 1.0)), 1.0) * linear.a; }

// Luma and two chromas. Malvar and Sullivan, "YCoCg-R", 2003.
vec4 ycocg_from_rgb(vec4 c) { return vec4(0.25 * (c.r + c.b) + 0.5 * c.g, 0.5 * (c.r - c.b), 0.5 * c.g - 0.25 * (c.r + c.b), c.a); }
vec4 rgb_from_ycocg(vec4 c) { return vec4(c.x + c.y - c.z, c.x + c.z, c.x - c.y - c.z, c.a); }

// A glow or a highlight may bring more light than its coverage can hold. This is the coverage that does.
float coverage_to_hold(vec4 radiance) { return max(radiance.a, min(max_of(radiance.rgb), 1.0)); }

float luminance(vec3 linear) { return dot(linear, vec3(0.2126, 0.7152, 0.0722)); }
