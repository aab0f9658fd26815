#include "common/frame.glsl"
#include "surface/gbuffer.glsl"

layout(binding = unit_depth) uniform sampler2D z_buffer;  // Reversed: 0 where nothing was drawn.
layout(binding = unit_albedo_roughness) uniform sampler2D albedo_roughness_buffer;
layout(binding = unit_normal_metallic) uniform usampler2D normal_metallic_buffer;
layout(binding = unit_face_occlusion) uniform usampler2D face_occlusion_buffer;
layout(binding = unit_emission) uniform sampler2D emission_buffer;

// The targets are not filtered, so textureLod reads one texel. On llvmpipe it takes half the instructions of
// texelFetch, which looks up a level for each lane.
vec2 uv_of(ivec2 pixel) { return (vec2(pixel) + 0.5) * 0.5 * frame.pixel_to_ndc; }

// What a shadow lookup needs.
Surface read_shape(ivec2 pixel, float depth) {
  uint normal_metallic = textureLod(normal_metallic_buffer, uv_of(pixel), 0.0).x;

  Surface surface;
  surface.position = position_at(vec2(pixel) + 0.5, depth);
  surface.alpha = 1.0;
  surface.normal = unpack_normal(normal_metallic);
  surface.metallic = float(int(normal_metallic >> 24 & 63u)) * (1.0 / 63.0);
  surface.unlit = (normal_metallic & unlit_bit) != 0u;
  surface.receives_shadows = (normal_metallic & receives_shadows_bit) != 0u;
  surface.face_normal = surface.normal;
  surface.occlusion = 1.0;
#if FACE_TARGET
  uint face_occlusion = textureLod(face_occlusion_buffer, uv_of(pixel), 0.0).x;
  surface.face_normal = unpack_normal(face_occlusion);
  surface.occlusion = float(int(face_occlusion >> 24)) * (1.0 / 255.0);
#endif
  return surface;
}

Surface with_colors(Surface surface, ivec2 pixel) {
  vec4 albedo_roughness = textureLod(albedo_roughness_buffer, uv_of(pixel), 0.0);
  surface.albedo = albedo_roughness.rgb * albedo_roughness.rgb;
  surface.roughness = albedo_roughness.a;
  surface.emission = EMISSION_TARGET != 0 ? textureLod(emission_buffer, uv_of(pixel), 0.0).rgb : vec3(0.0);
  return surface;
}

Surface read_surface(ivec2 pixel, float depth) { return with_colors(read_shape(pixel, depth), pixel); }
