// Lays the decals of a pixel's tile over a surface. decals.cpp fills the table.

#include "common/frame.glsl"
#include "surface/surface.glsl"
#include "surface/tangents.glsl"

#if DECALS
layout(binding = unit_decal_table) uniform usamplerBuffer decal_table;
layout(binding = unit_decal_maps) uniform sampler2DArray decal_maps;  // Premultiplied.

// The masks, the tiles' starts and their lists are single numbers.
uint decal_word(int index) { return texelFetch(decal_table, index >> 2)[index & 3]; }
vec4 decal_texel(int index) { return uintBitsToFloat(texelFetch(decal_table, index)); }

// `steps` are the changes of the position from one pixel to the next.
void apply_decals(int mask_index, mat2x3 steps, inout vec3 albedo, inout Surface surface) {
  ivec2 tile = ivec2(gl_FragCoord.xy) >> decal_tile_shift;
  int start = most_layer_masks + tile.y * frame.decal_tiles_across + tile.x;
  int next = int(decal_word(start));
  int end = int(decal_word(start + 1));
  uint own_layers = decal_word(mask_index);
  while (next < end) {
    // As with lamps, a loop of its own skips those that miss.
    int first;
    mat3x4 rows;
    vec3 place;
    bool is_inside;
    do {
      first = int(decal_word(next++));
      rows = mat3x4(decal_texel(first), decal_texel(first + 1), decal_texel(first + 2));
      place = vec4(surface.position, 1.0) * rows;
      is_inside = all(lessThan(abs(place), vec3(0.5)));
    } while (!is_inside && next < end);

    vec4 color = decal_texel(first + 3);
    vec2 opacity_roughness = decal_texel(first + 4).xy;
    ivec4 maps_layers = ivec4(texelFetch(decal_table, first + 5));
    float facing = -dot(surface.face_normal, normalize(rows[2].xyz));
    float cover = opacity_roughness.x * smoothstep(0.1, 0.4, facing) * (1.0 - smoothstep(0.35, 0.5, abs(place.z)));
    if (!is_inside || (uint(maps_layers.w) & own_layers) == 0u) cover = 0.0;

    // Seen along +Z, +X is to the left.
    vec2 uv = 0.5 - place.xy;
    vec2 uv_x = (vec4(steps[0], 0.0) * rows).xy, uv_y = (vec4(steps[1], 0.0) * rows).xy;
    vec4 texel = maps_layers.x < 0 ? vec4(1.0) : textureGrad(decal_maps, vec3(uv, maps_layers.x), uv_x, uv_y);
    albedo += (texel.rgb * color.rgb - albedo * texel.a) * (cover * color.a);
    cover *= texel.a;
    surface.metallic *= 1.0 - cover * color.a;
    if (maps_layers.y >= 0) {
      vec3 bump = unpack_normal(textureGrad(decal_maps, vec3(uv, maps_layers.y), uv_x, uv_y).rgb);
      vec3 tilt = (normalize(rows[1].xyz) * bump.y - normalize(rows[0].xyz) * bump.x) * (cover / max(bump.z, 0.1));
      surface.normal = normalize(surface.normal + tilt - surface.normal * dot(tilt, surface.normal));
    }
    float roughness = opacity_roughness.y;
    if (maps_layers.z >= 0) roughness *= textureGrad(decal_maps, vec3(uv, maps_layers.z), uv_x, uv_y).g;
    if (opacity_roughness.y >= 0.0) surface.roughness = mix(surface.roughness, roughness, cover);
  }
}
#endif
