// The radiance of a surface. Both pipelines end here, which is why they agree.

#include "lighting/debug_view.glsl"
#include "lighting/environment.glsl"
#include "lighting/lights.glsl"

// The split sum of Karis, "Real Shading in Unreal Engine 4", 2013.
vec3 ambient_light(Surface surface, Brdf brdf) {
  vec3 mirrored = 2.0 * brdf.n_dot_v * brdf.normal - brdf.to_eye;
  vec3 lobe_axis = normalize(mix(mirrored, brdf.normal, brdf.alpha * brdf.alpha));
  vec3 specular = specular_albedo(brdf, surface.roughness);
  vec3 light = specular * environment_radiance(lobe_axis, surface.roughness) +
               (1.0 - specular) * brdf.diffuse * environment_irradiance(brdf.normal);
  return light * (surface.occlusion * frame.ambient);
}

vec3 shade(Surface surface) {
  Brdf brdf = make_brdf(surface);
  vec3 radiance = surface.emission + direct_light(surface, brdf);
#if AMBIENT
  radiance += ambient_light(surface, brdf);
#endif
  if (surface.unlit) radiance = surface.albedo * frame.unlit_exposure;
#if FOG
  radiance = mix(frame.fog_color, radiance, exp(-frame.fog_density * length(surface.position)));
#endif
  radiance = clamp(radiance, 0.0, 6e4);  // Half floats end at 65504.
#if DEBUG_VIEW
  radiance = debug_color(surface, radiance);
#endif
  return radiance;
}
