// The GGX lobe, with height-correlated masking.

// The shares of an even environment that it reflects at the first bounce: x for a Fresnel term of 1,
// and y for Schlick's (1 − v·h)⁵. Least-squares fits to the integrals, off by 0.006 and 0.004 on average.
vec2 ggx_albedo(float n_dot_v, float alpha) {
  float cosine = clamp(n_dot_v, 1e-3, 1.0);
  float rest = 1.0 - cosine, rest_2 = rest * rest;
  float t = alpha / (cosine + alpha);
  float lost = t * (0.6469 * rest_2 - 0.2761 + 4.8566 * alpha +
                    t * (alpha * (3.0834 * t - 7.3958 - 0.3704 * rest_2) - 0.4418));
  float spread = 1.0 + 3.8687 * cosine;
  float grazing = rest_2 * (rest_2 * rest + alpha * (1.6685 - 1.7535 * cosine)) * spread /
                  (spread + alpha * (7.4636 + 94.2864 * alpha) * (1.0 + 0.2568 * cosine));
  float total = min(1.0 - lost, 1.0);
  return vec2(total, clamp(grazing, 0.0, total));
}

// What the later bounces between microfacets multiply the first by. Fdez-Agüera, "A Multiple-Scattering
// Microfacet Model for Real-Time Image-based Lighting", 2019.
vec3 multiple_scattering(vec3 f0, float f90, vec2 albedo) {
  return 1.0 / (1.0 - (f0 + (f90 - f0) * (1.0 / 21.0)) * (1.0 - albedo.x));
}

// The distribution times the visibility term, times π. The masking is Hammon's, from "PBR Diffuse
// Lighting for GGX+Smith Microsurfaces", 2017.
float ggx(float n_dot_l, float n_dot_v, float half_scale, float alpha) {
  float n_dot_h = clamp((n_dot_l + n_dot_v) * half_scale, 0.0, 1.0);
  float alpha_squared = alpha * alpha;
  float lobe = n_dot_h * n_dot_h * (alpha_squared - 1.0) + 1.0;
  n_dot_v = max(abs(n_dot_v), 1e-3);
  return 0.5 * alpha_squared / (lobe * lobe * mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, alpha));
}

// The same as KHR_materials_anisotropy defines it. The directions are in tangent space.
float anisotropic_ggx(vec3 to_light, vec3 to_eye, vec2 alphas) {
  vec3 stretch = vec3(alphas, 1.0);
  vec3 halfway = to_light + to_eye;
  vec3 slope = halfway / stretch;
  float lobe = dot(slope, slope) / max(dot(halfway, halfway), 1e-12);
  float masking = max(to_light.z, 0.0) * length(to_eye * stretch) +
                  max(abs(to_eye.z), 1e-3) * length(to_light * stretch);
  return 0.5 / max(alphas.x * alphas.y * lobe * lobe * masking, 1e-12);
}

// A point light's highlight needs some size.
float alpha_of(float roughness) { return max(roughness * roughness, 0.0025); }

float schlick_weight(float cosine) {
  float rest = 1.0 - cosine;
  return rest * (rest * rest) * (rest * rest);
}
