// Hands the lighting pass its uniforms as flat varyings on llvmpipe. A fragment shader there reads a uniform
// once for each lane, in 22 instructions, and a flat input in one. On a GPU it is the other way round.
//
// Both stages include this first, and call pass_uniforms.

#if SOFTWARE_RENDERER && !defined(GNOMON_VERTEX_STAGE)
#define FLAT_UNIFORMS
#endif
#include "lighting/light_data.glsl"

#if SOFTWARE_RENDERER
// The members of the frame that most pixels read. The others stay uniforms.
#define FLAT_MEMBERS(X) \
  X(vec3, forward) X(float, perspective) X(vec3, right) X(float, pixel_size) X(vec3, up) X(float, depth_error) \
  X(vec4, depth_from_z) X(vec4, cascade_plane) X(vec2, pixel_to_ndc) X(vec2, ndc_origin) X(vec3, zenith) \
  X(float, ambient) X(vec3, horizon) X(float, unlit_exposure) X(vec3, ground) X(float, panorama_scale) \
  X(mat3x4, sky_irradiance) X(vec3, fog_color) X(float, fog_density) X(vec2, panorama_turn) \
  X(float, scene_depth)

#ifdef FLAT_UNIFORMS
layout(std140, binding = block_frame) uniform StoredFrame { Frame stored_frame; };
#define DECLARE_FLAT(type, name) flat in type flat_##name;
#define PASS_FLAT(type, name) frame.name = flat_##name;
#else
#define DECLARE_FLAT(type, name) flat out type flat_##name;
#define PASS_FLAT(type, name) flat_##name = frame.name;
#endif
FLAT_MEMBERS(DECLARE_FLAT)
DECLARE_FLAT(vec4[light_header_texels], light_header)

void pass_uniforms() {
#ifdef FLAT_UNIFORMS
  frame = stored_frame;
  light_header = flat_light_header;
#else
  flat_light_header = light_header;
#endif
  FLAT_MEMBERS(PASS_FLAT)
}
#else
void pass_uniforms() {}
#endif
