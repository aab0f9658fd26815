// The light from all around, by the split sum of Karis, "Real Shading in Unreal Engine 4", 2013.

#include "lighting/brdf.glsl"
#include "lighting/environment.glsl"

vec3 mirrored_environment(vec3 normal, vec3 to_eye, float roughness) {
  float alpha = roughness * roughness;
  // A rough lobe leans towards the normal.
  return environment_radiance(normalize(mix(reflect(-to_eye, normal), normal, alpha * alpha)), roughness);
}

#if ANISOTROPY
// A row of round lobes, whose normals share out the slopes that the long axis adds.
vec3 stretched_environment(Brdf brdf) {
  const int taps = 8;
  float extra = sqrt(max(brdf.alphas.x * brdf.alphas.x - brdf.alphas.y * brdf.alphas.y, 0.0));
  float roughness = sqrt(max(brdf.alphas.y, 0.15 * extra));
  vec4 sum = vec4(0.0);
  for (int i = 0; i < taps; ++i) {
    float share = float(2 * i + 1) / float(taps) - 1.0;
    vec3 facet = normalize(brdf.normal + brdf.tangent_space[0] * (extra * share * inversesqrt(1.0 - share * share)));
    float weight = max(dot(reflect(-brdf.to_eye, facet), brdf.normal), 1e-3);
    sum += vec4(mirrored_environment(facet, brdf.to_eye, roughness), 1.0) * weight;
  }
  return sum.rgb / sum.a;
}
#endif

vec3 ambient_light(Surface surface, Brdf brdf) {
#if ANISOTROPY
  vec3 light = brdf.specular_albedo * stretched_environment(brdf);
#else
  vec3 light = brdf.specular_albedo * mirrored_environment(brdf.normal, brdf.to_eye, surface.roughness);
#endif
  light += brdf.body_share * brdf.diffuse * environment_irradiance(brdf.normal);
#if DIFFUSE_TRANSMISSION
  light += brdf.body_share * brdf.diffuse_behind * environment_irradiance(-brdf.normal);
#endif
#if SHEEN
  light += brdf.sheen * sheen_albedo(clamp(brdf.n_dot_v, 0.0, 1.0), brdf.sheen_roughness) *
           environment_irradiance(brdf.normal);
#endif
#if CLEARCOAT
  light += (1.0 - brdf.emission) *
           mirrored_environment(brdf.clearcoat_normal, brdf.to_eye, surface.layers.clearcoat_roughness);
#endif
  return light * (surface.occlusion * frame.ambient);
}
