// Blends each probe's tile with the one that it had in the field before.

layout(binding = unit_source) uniform sampler2D atlas;
layout(binding = unit_second_source) uniform sampler2D old_atlas;
layout(binding = unit_probe_table) uniform usamplerBuffer probe_table;
uniform int first_record;
uniform int tile_count;
uniform vec2 scales;  // For the radiance of each atlas. The second is 0 if there was no field.
uniform float progress;

layout(location = 0) out vec4 blended;

void main() {
  const ivec2 tile_size = ivec2(probe_tile_width, radiance_side);
  ivec2 texel = ivec2(gl_FragCoord.xy);
  ivec2 place = texel / tile_size;
  int tile = place.y * probe_tiles_across + place.x;
  vec4 now = texelFetch(atlas, texel, 0) * vec4(scales.xxx, 1.0);
  vec4 before = scales.y > 0.0 ? now : vec4(0.0, 0.0, 0.0, 1.0);
  int old_tile = tile < tile_count ? int(texelFetch(probe_table, first_record + (tile + 1) * texels_per_probe - 1).x) : no_tile;
  if (old_tile != no_tile && scales.y > 0.0) {
    ivec2 old_place = ivec2(old_tile % probe_tiles_across, old_tile / probe_tiles_across);
    before = texelFetch(old_atlas, texel + (old_place - place) * tile_size, 0) * vec4(scales.yyy, 1.0);
  }
  blended = mix(before, now, progress);
}
