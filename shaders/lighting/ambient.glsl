// The light from all around, by the split sum of Karis, "Real Shading in Unreal Engine 4", 2013.

#include "indirect/indirect.glsl"
#include "indirect/screen_reflection.glsl"
#include "lighting/brdf.glsl"
#include "lighting/environment.glsl"

vec3 mirrored_environment(vec3 normal, vec3 to_eye, float roughness) {
  return environment_radiance(lobe_axis(normal, to_eye, roughness), roughness);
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

// Probes have the occlusion by what is large, and the surface that by what is small. The result's share of
// the environment includes its intensity.
vec4 occluded(vec4 light, Surface surface) {
  float occlusion = surface.occlusion;
#if INDIRECT
  // What shades a crease also bounces light into it: Jimenez et al., "Practical Realtime Strategies for
  // Accurate Indirect Occlusion", 2016.
  vec3 bounced = occlusion / (1.0 - min(surface.albedo, 0.9) * (1.0 - occlusion));
  return vec4(light.rgb * bounced, min(light.a, occlusion * mix(1.0, light.a, 0.5)) * frame.ambient);
#else
  return vec4(0.0, 0.0, 0.0, occlusion * frame.ambient);
#endif
}

// What a pass that has the picture so far finds in it, in place of `otherwise`.
vec3 reflection_or(vec3 otherwise, Surface surface, vec3 normal, float roughness, float open) {
#if REFLECTIONS && defined(HAS_BACKDROP) && !UNLIT
  // One ray makes too sharp an outline for a wide lobe.
  float trust = 1.0 - smoothstep(0.15, 0.35, roughness);
  if (trust > 0.0) {
    vec3 direction = reflect(-towards_eye(surface.position), normal);
    direction -= 2.0 * min(dot(direction, surface.face_normal), 0.0) * surface.face_normal;
    vec4 found = trust * screen_reflection(surface, direction, roughness, 3.0 * roughness * roughness, 0.5, open);
    return found.rgb + (1.0 - found.a) * otherwise;
  }
#endif
  return otherwise;
}

vec3 ambient_light(Surface surface, Brdf brdf, Indirect indirect) {
  vec4 diffuse = occluded(indirect.diffuse, surface);
  vec4 specular = occluded(indirect.specular, surface);
#if ANISOTROPY
  vec3 mirrored = specular.rgb + specular.a * stretched_environment(brdf);
#else
  vec3 mirrored = specular.rgb + specular.a * mirrored_environment(brdf.normal, brdf.to_eye, surface.roughness);
  mirrored = reflection_or(mirrored, surface, brdf.normal, surface.roughness, indirect.specular.a);
#endif
  vec3 irradiance = diffuse.rgb + diffuse.a * environment_irradiance(brdf.normal);
  vec3 light = brdf.specular_albedo * mirrored + brdf.body_share * brdf.diffuse * irradiance;
#if DIFFUSE_TRANSMISSION
  light += brdf.body_share * brdf.diffuse_behind * (diffuse.rgb + diffuse.a * environment_irradiance(-brdf.normal));
#endif
#if SHEEN
  light += brdf.sheen * sheen_albedo(clamp(brdf.n_dot_v, 0.0, 1.0), brdf.sheen_roughness) * irradiance;
#endif
#if CLEARCOAT
  float coat_roughness = surface.layers.clearcoat_roughness;
  vec3 on_coat = specular.rgb + specular.a * mirrored_environment(brdf.clearcoat_normal, brdf.to_eye, coat_roughness);
  light += (1.0 - brdf.emission) * reflection_or(on_coat, surface, brdf.clearcoat_normal, coat_roughness, indirect.specular.a);
#endif
  return light;
}
