// The frame's lights and shadow maps. Mirrors light_buffers.cpp.
//
// A "sun" is a directional light or a headlight. After two texels about the clusters and the atlas come the
// suns, then the shadow maps, and then the shadows of the lamps that ask for one.

#include "common/frame.glsl"
#include "lighting/clusters.glsl"
#include "lighting/lamp.glsl"

layout(binding = unit_light_texels) uniform samplerBuffer light_texels;
layout(binding = unit_clusters) uniform usamplerBuffer cluster_words;  // See clusters.comp.glsl.

// The start of light_texels once more, since uniforms are cheaper to read.
#ifdef FLAT_UNIFORMS
vec4 light_header[light_header_texels];
#else
layout(std140, binding = block_light_header) uniform LightHeader { vec4 light_header[light_header_texels]; };
#endif

struct Sun {
  vec3 direction;
  vec3 illuminance;
  float tan_radius;
  mat3 basis;     // Of its maps.
  int first_map;  // A map is known by its first texel.
  int end_of_maps;
  float bias;
  float normal_bias;
  vec4 cascade_ends[2];
};

struct LampShadow {
  int first_map;
  bool six_faces;
  float texels_per_tangent;
  float depth_scale;  // 0 if the budget has left it without maps.
  float bias;
  float normal_bias;
  float radius;
  float tangent_per_texel;
};

struct Cascade {
  vec4 tile;
  vec3 scale;  // With `offset`, from metres along the light's axes to texels and depth.
  vec3 offset;
  float fade_start;
  float end;
};

// One over the side of the atlas.
float atlas_texel() { return light_header[1].z; }

// Where the casting lamps of a point's cluster start in cluster_words, where the plain ones do, and their end.
ivec3 lamps_around(vec2 pixel, vec3 position) {
  ivec2 tile = ivec2(pixel * light_header[0].w);
  int slice = min(slice_at(dot(position, frame.forward) * light_header[0].x + light_header[0].y), int(light_header[0].z));
  int first = first_cluster_word + words_per_cluster * ((slice * int(light_header[1].y) + tile.y) * int(light_header[1].x) + tile.x);
  return ivec3(texelFetch(cluster_words, first).x, texelFetch(cluster_words, first + 1).x, texelFetch(cluster_words, first + 2).x);
}

Sun unpack_sun(vec4 a, vec4 b, vec4 c, vec4 d, vec4 e, vec4 f) {
  return Sun(a.xyz, b.xyz, a.w, mat3(vec3(c.x, 0.0, c.y), d.xyz, a.xyz), int(c.z), int(c.w), b.w, d.w, vec4[](e, f));
}

Sun first_sun() {
  return unpack_sun(light_header[2], light_header[3], light_header[4], light_header[5], light_header[6], light_header[7]);
}

Sun load_sun(int sun) {
  int first = texels_before_suns + texels_per_sun * sun;
  return unpack_sun(texelFetch(light_texels, first), texelFetch(light_texels, first + 1), texelFetch(light_texels, first + 2),
                    texelFetch(light_texels, first + 3), texelFetch(light_texels, first + 4), texelFetch(light_texels, first + 5));
}

LampShadow load_lamp_shadow(int lamp) {
  int first = int(light_header[1].w) + lamp;
  vec4 a = texelFetch(light_texels, first), b = texelFetch(light_texels, first + 1);
  return LampShadow(int(a.x), a.y > 0.0, a.z, a.w, b.x, b.y, b.z, b.w);
}

vec4 load_tile(int map) { return texelFetch(light_texels, map); }

Cascade load_cascade(int map) {
  vec4 a = texelFetch(light_texels, map + 1), b = texelFetch(light_texels, map + 2);
  return Cascade(load_tile(map), a.xyz, b.xyz, a.w, b.w);
}
