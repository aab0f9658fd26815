// The frame's lights and shadow maps. Mirrors light_buffers.cpp.
//
// A "sun" is a directional light or a headlight, and a "lamp" a point or spot light. Suns come
// first. The shadow maps follow the lights.

layout(binding = unit_light_texels) uniform samplerBuffer light_texels;
layout(binding = unit_tile_ranges) uniform usamplerBuffer tile_ranges;  // Into tile_lamps: first, first casting, end.
layout(binding = unit_tile_lamps) uniform usamplerBuffer tile_lamps;

// The start of light_texels once more, since uniforms are cheaper to read.
layout(std140, binding = block_first_light) uniform FirstLight { vec4 first_light[texels_per_light]; };

struct Sun {
  vec3 direction;
  vec3 illuminance;
  float tan_radius;
  int first_map;  // A texel.
  int cascade_count;
  float bias;
  float normal_bias;
  vec4 cascade_ends[2];
};

struct Lamp {
  vec3 position;
  float inverse_range_squared;
  vec3 intensity;
  vec3 direction;
  vec2 cone;  // The scale and offset that take the cosine from the axis to 0..1.
};

struct LampShadow {
  int first_map;
  bool six_faces;
  float zoom;  // One over the tangent at the map's edge.
  float depth_scale;
  float bias;
  float normal_bias;
  float radius;
};

struct Cascade {
  ivec4 tile;
  vec3 scale;  // With `offset`, from metres along the light's axes to texels and depth.
  vec3 offset;
  float fade_start;
  float end;
};

vec4 light_texel(int light, int part) { return texelFetch(light_texels, texels_per_light * light + part); }

Sun unpack_sun(vec4 a, vec4 b, vec4 c, vec4 d, vec4 e) {
  return Sun(a.xyz, b.xyz, a.w, int(c.x), int(c.y), c.z, c.w, vec4[](d, e));
}

Sun first_sun() {
  return unpack_sun(first_light[0], first_light[1], first_light[2], first_light[3], first_light[4]);
}

Sun load_sun(int light) {
  return unpack_sun(light_texel(light, 0), light_texel(light, 1), light_texel(light, 2),
                    light_texel(light, 3), light_texel(light, 4));
}

Lamp load_lamp(int light) {
  vec4 a = light_texel(light, 0), b = light_texel(light, 1), c = light_texel(light, 2);
  return Lamp(a.xyz, a.w, b.xyz, c.xyz, vec2(b.w, c.w));
}

LampShadow load_lamp_shadow(int light) {
  vec4 a = light_texel(light, 3), b = light_texel(light, 4);
  return LampShadow(int(a.x), a.y > 0.0, a.z, a.w, b.x, b.y, b.z);
}

ivec4 load_tile(int first_map, int index) {
  return ivec4(texelFetch(light_texels, first_map + texels_per_shadow_map * index));
}

Cascade load_cascade(int first_map, int index) {
  vec4 a = texelFetch(light_texels, first_map + texels_per_shadow_map * index + 1);
  vec4 b = texelFetch(light_texels, first_map + texels_per_shadow_map * index + 2);
  return Cascade(load_tile(first_map, index), a.xyz, b.xyz, a.w, b.w);
}
