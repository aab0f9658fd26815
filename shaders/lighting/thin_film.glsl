// The Fresnel term of KHR_materials_iridescence: Belcour and Barla, "A Practical Extension to Microfacet
// Theory for the Modeling of Varying Iridescence", 2017.

#include "common/frame.glsl"
#include "lighting/ggx.glsl"

// The colour of the fringes between two waves whose paths differ by so many nanometres. The paper fits
// four Gaussians to the CIE's curves over the wavenumber: one each for X, Y and Z, and a second for X.
vec3 fringes(float path_difference, vec3 phase) {
  const vec4 areas = vec4(0.8466, 1.0002, 1.0011, 0.1539);
  const vec4 centers = vec4(1.6810, 1.7953, 2.2084, 2.2399);  // Per micrometre.
  const vec4 variances = vec4(4.3278e-3, 9.3046e-3, 6.6121e-3, 4.5282e-3);
  float turn = 2.0 * pi * 1e-3 * path_difference;
  vec4 waves = areas * cos(centers * turn + phase.xyzx) * exp(-variances * turn * turn);
  const mat3 rgb_from_xyz = mat3(3.2406, -0.9689, 0.0557, -1.5372, 1.8758, -0.2040, -0.4986, 0.0415, 1.0570);
  return rgb_from_xyz * vec3(waves.x + waves.w, waves.yz);
}

vec3 thin_film_reflectance(float cosine, float film_ior, float thickness, vec3 base_f0) {
  float ior = mix(1.0, film_ior, smoothstep(0.0, 0.03, thickness));  // A film of no thickness is air.
  float inner_cosine = sqrt(max(1.0 - (1.0 - cosine * cosine) / (ior * ior), 0.0));
  float top_f0 = (ior - 1.0) * (ior - 1.0) / ((ior + 1.0) * (ior + 1.0));
  float top = mix(top_f0, 1.0, schlick_weight(cosine));

  vec3 root = sqrt(min(base_f0, 0.9999));
  vec3 base_ior = (1.0 + root) / (1.0 - root);
  vec3 step_down = (base_ior - ior) / (base_ior + ior);
  vec3 bottom = mix(step_down * step_down, vec3(1.0), schlick_weight(inner_cosine));

  // Airy's sum: its constant term, and the first two orders of interference.
  vec3 round_trip = clamp(top * bottom, 1e-5, 0.9999);
  vec3 from_below = (1.0 - top) * (1.0 - top) * bottom / (1.0 - round_trip);
  vec3 phase = pi + pi * vec3(lessThan(base_ior, vec3(ior)));
  vec3 reflectance = top + from_below;
  vec3 amplitude = 2.0 * (from_below - (1.0 - top));
  for (float order = 1.0; order <= 2.0; ++order) {
    amplitude *= sqrt(round_trip);
    reflectance += amplitude * fringes(order * 2.0 * ior * thickness * inner_cosine, order * phase);
  }
  return clamp(reflectance, 0.0, 1.0);
}
