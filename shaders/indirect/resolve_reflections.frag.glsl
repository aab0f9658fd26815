// Blurs the traced reflections along the columns, and puts them in place of those that the probes gave.

#include "indirect/blur_reflections.glsl"
#include "indirect/read_gathered.glsl"
#include "lighting/ambient.glsl"
#include "lighting/read_gbuffer.glsl"
#include "lighting/read_occlusion.glsl"

layout(binding = unit_backdrop) uniform sampler2D lit;

layout(location = 0) out vec4 color;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float z = texelFetch(z_buffer, pixel, 0).x;
  float depth = depth_from_z(max(z, 1e-30));
  Surface surface = read_surface(pixel, depth);
  if (z == 0.0 || surface.unlit || surface.roughness >= matte_roughness) discard;
#if AMBIENT_OCCLUSION
  surface.occlusion = min(surface.occlusion, ambient_visibility(pixel, depth));
#endif
  Brdf brdf = make_brdf(surface);
  vec4 found = blurred_reflection(pixel, surface, ivec2(0, 1)) * (1.0 - smoothstep(0.35, matte_roughness, surface.roughness));
  vec4 of_probes = occluded(gathered_light(pixel, surface).specular, surface);
  vec3 before = of_probes.rgb + of_probes.a * mirrored_environment(brdf.normal, brdf.to_eye, surface.roughness);
  vec3 change = brdf.specular_albedo * (found.rgb - found.a * before) * exp(-frame.fog_density * length(surface.position));
  color = clamp(texelFetch(lit, pixel, 0) + vec4(change, 0.0), 0.0, 6e4);
}
