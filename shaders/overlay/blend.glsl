// W3C, Compositing and Blending Level 1, section 10. The modes are numbered as in BlendMode.

#include "common/color.glsl"

float blend_luminosity(vec3 c) { return dot(c, vec3(0.3, 0.59, 0.11)); }

vec3 with_luminosity(vec3 c, vec3 model) {
  float wanted = blend_luminosity(model);
  c += wanted - blend_luminosity(c);
  float least = min_of(c);
  float most = max_of(c);
  if (least < 0.0) c = wanted + (c - wanted) * wanted / (wanted - least);
  if (most > 1.0) c = wanted + (c - wanted) * (1.0 - wanted) / (most - wanted);
  return c;
}

vec3 with_saturation(vec3 c, vec3 model) {
  float range = max_of(c) - min_of(c);
  return range > 0.0 ? (c - min_of(c)) * (max_of(model) - min_of(model)) / range : vec3(0.0);
}

vec3 hard_light(vec3 b, vec3 s) {
  return mix(2.0 * b * s, 1.0 - 2.0 * (1.0 - b) * (1.0 - s), step(0.5, s));
}

vec3 soft_light(vec3 b, vec3 s) {
  vec3 lifted = mix(((16.0 * b - 12.0) * b + 4.0) * b, sqrt(b), step(0.25, b));
  return b + (2.0 * s - 1.0) * mix(b * (1.0 - b), lifted - b, step(0.5, s));
}

// `b` is the backdrop and `s` the source, both straight.
vec3 blend(vec3 b, vec3 s, int mode) {
  switch (mode) {
    case 1: return b * s;
    case 2: return b + s - b * s;
    case 3: return hard_light(s, b);
    case 4: return min(b, s);
    case 5: return max(b, s);
    case 6: return min(b / max(1.0 - s, 1e-6), 1.0);
    case 7: return 1.0 - min((1.0 - b) / max(s, 1e-6), 1.0);
    case 8: return hard_light(b, s);
    case 9: return soft_light(b, s);
    case 10: return abs(b - s);
    case 11: return b + s - 2.0 * b * s;
    case 12: return with_luminosity(with_saturation(s, b), b);
    case 13: return with_luminosity(with_saturation(b, s), b);
    case 14: return with_luminosity(s, b);
    case 15: return with_luminosity(b, s);
    case 16: return min(b + s, 1.0);
    case 17: return step(0.999, b + s);
  }
  return s;
}

// The premultiplied colour that, drawn over `below` in the normal way, gives the blend.
vec3 blended_source(vec4 source, vec4 below, int mode) {
  vec3 s = min(source.rgb / max(source.a, 1e-6), 1.0);
  vec3 b = min(below.rgb / max(below.a, 1e-6), 1.0);
  return source.a * mix(s, blend(b, s, mode), below.a);
}
