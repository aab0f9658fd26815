#include "common/frame.glsl"
#include "surface/gbuffer.glsl"

layout(binding = unit_depth) uniform sampler2D z_buffer;  // Reversed: 0 where nothing was drawn.
layout(binding = unit_albedo_roughness) uniform sampler2D albedo_roughness_buffer;
layout(binding = unit_normal_metallic) uniform usampler2D normal_metallic_buffer;
layout(binding = unit_face_occlusion) uniform usampler2D face_occlusion_buffer;
layout(binding = unit_emission) uniform sampler2D emission_buffer;

Surface read_surface(ivec2 pixel, float depth) {
  vec4 albedo_roughness = texelFetch(albedo_roughness_buffer, pixel, 0);
  uint normal_metallic = texelFetch(normal_metallic_buffer, pixel, 0).x;

  Surface surface;
  surface.position = position_at(vec2(pixel) + 0.5, depth);
  surface.albedo = albedo_roughness.rgb * albedo_roughness.rgb;
  surface.alpha = 1.0;
  surface.roughness = albedo_roughness.a;
  surface.normal = unpack_normal(normal_metallic);
  surface.metallic = float(int(normal_metallic >> 24 & 63u)) * (1.0 / 63.0);
  surface.unlit = (normal_metallic & unlit_bit) != 0u;
  surface.receives_shadows = (normal_metallic & receives_shadows_bit) != 0u;
  surface.face_normal = surface.normal;
  surface.occlusion = 1.0;
  surface.emission = vec3(0.0);
#if FACE_TARGET
  uint face_occlusion = texelFetch(face_occlusion_buffer, pixel, 0).x;
  surface.face_normal = unpack_normal(face_occlusion);
  surface.occlusion = float(int(face_occlusion >> 24)) * (1.0 / 255.0);
#endif
#if EMISSION_TARGET
  surface.emission = texelFetch(emission_buffer, pixel, 0).rgb;
#endif
  return surface;
}
