// The radiance of a surface. Both pipelines end here, which is why they agree.

#include "lighting/ambient.glsl"
#include "lighting/debug_view.glsl"
#include "lighting/lights.glsl"

// `opacity` is how much the surface hides of what is behind it, and so of the fog in front of that.
vec3 shade(Surface surface, Brdf brdf, vec3 opacity) {
  vec3 radiance = surface.emission * brdf.emission + direct_light(surface, brdf);
#if AMBIENT
  radiance += ambient_light(surface, brdf);
#endif
  if (surface.unlit) radiance = surface.albedo * frame.unlit_exposure;
#if FOG
  radiance = mix(frame.fog_color * opacity, radiance, exp(-frame.fog_density * length(surface.position)));
#endif
  radiance = clamp(radiance, 0.0, 6e4);  // Half floats end at 65504.
#if DEBUG_VIEW
  radiance = debug_color(surface, radiance);
#endif
  return radiance;
}
