// The lobe of KHR_materials_sheen: Estevez and Kulla, "Production Friendly Microfacet Sheen BRDF", 2017.

const float least_sheen_roughness = 0.07;

// The logarithm of Smith's Λ, by the paper's fit.
float sheen_log_lambda(float cosine, float alpha) {
  float smoothness = (1.0 - alpha) * (1.0 - alpha);
  vec4 fit = mix(vec4(21.5473, 3.82987, 0.19823, -1.97760), vec4(25.3245, 3.32435, 0.16801, -1.27393), smoothness);
  // Above 0.5 the curve is mirrored through its point there.
  vec2 x = vec2(max(min(cosine, 1.0 - cosine), 1e-6), 0.5);
  vec2 curve = fit.x / (1.0 + fit.y * pow(x, fit.zz)) + fit.w * x - mix(4.32054, 4.85967, smoothness);
  return cosine < 0.5 ? curve.x : 2.0 * curve.y - curve.x;
}

// The distribution times the visibility term, times π.
float sheen_lobe(float n_dot_l, float n_dot_v, float n_dot_h, float roughness) {
  float alpha = roughness * roughness;
  float distribution = (1.0 + 0.5 / alpha) * pow(max(1.0 - n_dot_h * n_dot_h, 1e-9), 0.5 / alpha);
  float masking = 1.0 + exp(sheen_log_lambda(n_dot_l, alpha)) + exp(sheen_log_lambda(n_dot_v, alpha));
  return distribution / max(4.0 * masking * n_dot_l * n_dot_v, 1.0);
}

// The share of an even environment that it reflects. A least-squares fit, off by 0.01 on average.
float sheen_albedo(float n_dot_v, float roughness) {
  float r = 1.0 / roughness;
  float exponent = n_dot_v * (r * (2.8425 + 0.0631 * r) - 1.7716) + sqrt(n_dot_v) * (2.6155 - 1.2036 * r);
  return min((0.6196 + 0.4693 * roughness) * exp2(-exponent), 1.0);
}
