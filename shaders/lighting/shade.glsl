// The radiance of a surface. Both pipelines end here, which is why they agree.

#include "indirect/probes.glsl"
#include "lighting/ambient.glsl"
#include "lighting/debug_view.glsl"
#include "lighting/lights.glsl"

// `opacity` is how much the surface hides of what is behind it, and so of the fog in front of that.
vec3 shade(Surface surface, Visibility of_first_sun, Brdf brdf, Indirect indirect, vec3 opacity) {
  vec3 ambient = AMBIENT != 0 ? ambient_light(surface, brdf, indirect) : vec3(0.0);
  vec3 radiance = surface.emission * brdf.emission + ambient + direct_light(surface, brdf, of_first_sun);
  if (surface.unlit) radiance = surface.albedo * frame.unlit_exposure;
#if FOG
  radiance = mix(frame.fog_color * opacity, radiance, exp(-frame.fog_density * length(surface.position)));
#endif
  radiance = clamp(radiance, 0.0, 6e4);  // Half floats end at 65504.
#if DEBUG_VIEW
  radiance = debug_color(surface, radiance, ambient);
#endif
  return radiance;
}

// For a surface that is not in the G-buffer.
vec3 shade(Surface surface, Visibility of_first_sun, Brdf brdf, vec3 opacity) {
#if INDIRECT && !UNLIT
  return shade(surface, of_first_sun, brdf, light_from_probes(surface), opacity);
#else
  return shade(surface, of_first_sun, brdf, open_sky, opacity);
#endif
}
