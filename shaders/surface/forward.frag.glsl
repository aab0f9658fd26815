// Lights a surface as it is drawn: the forward pipeline, and in both pipelines glass and the
// materials that the G-buffer has no room for.

#if TRANSMISSION || REFLECTIONS
#define HAS_BACKDROP
#endif
#include "lighting/read_occlusion.glsl"
#include "lighting/refraction.glsl"
#include "lighting/shade.glsl"
#include "surface/material.glsl"

layout(location = 0) out vec4 premultiplied;

void main() {
  Surface surface = material_surface();
  Visibility of_first_sun = shadow_of_first_sun(surface);
#if AMBIENT_OCCLUSION
  surface.occlusion = min(surface.occlusion,
                          ambient_visibility(ivec2(gl_FragCoord.xy), dot(surface.position, frame.forward)));
#endif
  Brdf brdf = make_brdf(surface);
#if TRANSMISSION && !DEBUG_VIEW
  vec4 own = vec4(shade(surface, of_first_sun, brdf, 1.0 - brdf.transmitted), 0.0) + refracted_light(surface, brdf);
  premultiplied = mix(texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0), min(own, 6e4), surface.alpha);
#else
  premultiplied = vec4(shade(surface, of_first_sun, brdf, vec3(1.0)), 1.0);
#endif
}
