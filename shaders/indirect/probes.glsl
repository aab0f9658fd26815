// Looks up indirect light in the probes. probe_field.cpp packs what this reads.

#include "indirect/indirect.glsl"
#include "surface/surface.glsl"
#define GLSL_OUT(type) out type
#include "shared/probe_weights.glsl"

#if INDIRECT
layout(binding = unit_probe_table) uniform usamplerBuffer probe_table;
layout(binding = unit_probe_atlas) uniform sampler2D probe_atlas;

// A probe as a cell lists it.
struct ProbeEntry {
  vec3 position;  // In the cell.
  vec3 normal;
  vec2 shape;
  float area;
  vec3 corner;
  bool confined;
  int tile;
};

ProbeEntry unpack_entry(uvec4 bits) {
  ivec4 word = ivec4(bits);  // By hand, which is faster without a GPU than the built-in functions.
  vec4 facing = vec4(word.zzzz << ivec4(24, 16, 8, 0) >> 24) * (1.0 / 127.0);
  return ProbeEntry(vec3(word.xxy >> ivec3(0, 16, 0) & 0xFFFF) * (2.0 / 65535.0) - 0.5, facing.xyz,
                    vec2(word.yy >> ivec2(16, 24) & 255) * (vec2(1.0, most_bend) / 255.0), facing.w,
                    vec3(word.www >> ivec3(0, 1, 2) & 1), (word.w & 8) != 0, word.w >> 4);
}

// As GridPoint::cell_at, but with the fraction.
vec3 grid_place(vec3 position, int level) {
  return (position + frame.probe_eye) * intBitsToFloat(127 - level << 23) + ((level & 1) != 0 ? 1.0 / 3.0 : 2.0 / 3.0);
}

// The first texel of a cell's list, and its end.
ivec2 find_cell(vec3 place, int level) {
  uvec4 low = uvec4(ivec4(floor(place), level)) & 0xFFFFu;
  uvec2 key = low.xz | low.yw << 16;
  int next = int((key.x * uint(cell_hash_x) + key.y * uint(cell_hash_y)) >> 15);
  uvec4 slot;
  do {
    slot = texelFetch(probe_table, next++ & frame.probe_hash_size - 1);
  } while (slot.w != 0u && slot.xy != key);
  return ivec2(slot.zw);
}

// The finest level that serves a point. It gives way to the next as the fraction nears 1.
float probe_level_at(vec3 position) {
  float spacing = frame.probe_spacing.x + frame.probe_spacing.y * length(position);
  return clamp(log2(spacing), float(frame.probe_levels.x), float(frame.probe_levels.y));
}

vec2 octahedron_place(vec3 direction) {
  vec2 place = direction.xy / (abs(direction.x) + abs(direction.y) + abs(direction.z));
  return direction.z < 0.0 ? (1.0 - abs(place.yx)) * mix(vec2(1.0), vec2(-1.0), lessThan(place, vec2(0.0))) : place;
}

vec4 tile_texel(int tile, vec2 texel) {
  vec2 corner = vec2(tile & probe_tiles_across - 1, uint(tile) / uint(probe_tiles_across));
  return textureLod(probe_atlas, (corner * vec2(probe_tile_width, radiance_side) + texel) * frame.probe_texel, 0.0);
}

// `offset` leads from the probe to a point in the open.
float sight_from(ProbeEntry probe, mat3 axes, vec3 offset) {
  vec4 weights;
  int quad = quad_towards(offset * axes - vec3(0.0, 0.0, probe_lift), weights);
  uvec4 pair = texelFetch(probe_table, frame.probe_hash_size + probe.tile * texels_per_probe + (quad >> 1));
  return sight_through((quad & 1) == 0 ? pair.xy : pair.zw, weights);
}

// Weighted sums over the probes of one level.
struct ProbeSums {
  Indirect light;  // Of those that see the point.
  float weight;
  float presence;  // Also counts those on its surface that do not.
  vec4 dimmest;    // All those, each also weighted by one over its brightness squared.
  float dimness;
};

// Those on the point's own surface
// come first. The others in front of which it lies serve what has no probes: whatever is thin, skinned,
// translucent or has just moved.
ProbeSums gather_level(Surface surface, int level, vec3 into_open, vec3 mirrored) {
  vec3 place = grid_place(surface.position, level);
  ivec2 list = find_cell(place, level);
  place = fract(place);
  ProbeSums sums = ProbeSums(Indirect(vec4(0.0), vec4(0.0)), 1e-20, 1e-10, vec4(0.0), 1e-30);
  vec4 brightness = vec4(vec3(frame.probe_scale / 3.0), frame.probe_sky);
  float strangers = 0.0;
  int next = list.x;
  if (next == list.y) return sums;
  do {
    // As with lamps, a loop of its own skips those that do not count.
    ProbeEntry probe;
    float weight;
    do {
      probe = unpack_entry(texelFetch(probe_table, next++));
      float fit = surface_fit(probe.normal, probe.shape, place - probe.position, surface.face_normal);
      weight = strangers > 0.0 ? min(fit, stranger_weight) * strangers : max(fit - stranger_weight, 0.0);
    } while (weight == 0.0 && next < list.y);

    mat3 axes = axes_around(normalize(probe.normal));
    vec3 nearness = 1.0 - abs(place - probe.corner);
    weight *= nearness.x * nearness.y * nearness.z * probe.area;
    const float middle = 0.5 * float(irradiance_side);
    vec4 diffuse = tile_texel(probe.tile, vec2(float(radiance_side) + middle, middle) +
                                              (middle - 0.5) * octahedron_place(surface.normal * axes));
    float sight = sight_from(probe, axes, place - probe.position + into_open);
    float presence = strangers > 0.0 || probe.confined ? weight * sight : weight;
    sums.presence += presence;
    float level_of_light = dot(diffuse, brightness);
    float dimness = presence * (probe.confined ? 1e-4 : 1.0) / (level_of_light * level_of_light + 1e-16);
    sums.dimmest += dimness * diffuse;
    sums.dimness += dimness;
    weight *= sight;
    sums.weight += weight;
    sums.light.diffuse += weight * diffuse;
#if GLOSSY
    const float side = float(radiance_side);
    vec2 bin = clamp(0.5 * side * (hemisphere_place(mirrored * axes) + 1.0), 0.5, side - 0.5);
    sums.light.specular += weight * tile_texel(probe.tile, bin);
#endif

    if (next == list.y && strangers == 0.0 && sums.weight < stranger_weight) {
      strangers = 1.0 - sums.weight / stranger_weight;
      next = list.x;
    }
  } while (next < list.y);
  return sums;
}

Indirect light_from_probes(Surface surface) {
  vec3 to_eye = towards_eye(surface.position);
  vec3 face_normal = surface.face_normal;
  // The smooth normal, so that no facets show, but only as far as a normal map could not mislead.
  vec3 bent = surface.normal - surface.face_normal;
  surface.face_normal = normalize(surface.face_normal + bent * min(0.3 * inversesqrt(dot(bent, bent) + 1e-9), 1.0));
  vec3 mirrored = lobe_axis(surface.normal, to_eye, surface.roughness);
  float finest = probe_level_at(surface.position);
  float wanted = 1.0 - smoothstep(0.8, 1.0, fract(finest));
  int level = int(floor(finest));
  Indirect light = Indirect(vec4(0.0), vec4(0.0));
  float unclaimed = 1.0;
  do {
    // In a coarse cell the step could pass the eye, and the wall behind that.
    float room = length(surface.position) * intBitsToFloat(127 - level << 23) / viewer_step;
    ProbeSums sums = gather_level(surface, level, step_into_open(face_normal, to_eye * min(room, 1.0)), mirrored);
    float share = unclaimed * wanted * min(sums.presence * (6.0 / stranger_weight), 1.0);
    // In a nook that its probes hardly see, a point leans to the dimmest of them. That is their light if
    // they agree, and the dark side's if a wall runs between them. Any that sees it bounds the error.
    vec4 sighted = sums.light.diffuse / sums.weight;
    float seen = smoothstep(0.0, 0.3, sums.weight / sums.presence);
    vec4 in_nook = max(sums.dimmest / sums.dimness, sighted * min(500.0 * sums.weight, 0.45)) * (1.0 - seen);
    light.diffuse += share * (in_nook + sighted * seen);
    light.specular += share * (in_nook + sums.light.specular * (seen / sums.weight));
    unclaimed -= share;
    wanted = 1.0;
  } while (unclaimed > 0.0 && ++level <= frame.probe_levels.y);

  vec4 scale = vec4(vec3(frame.probe_scale), 1.0);
  vec4 rest = vec4(0.0, 0.0, 0.0, unclaimed * frame.probe_openness);
  light.diffuse = min(light.diffuse * scale + rest, 6e4);
  light.specular = GLOSSY == 0 ? light.diffuse
                               : mix(min(light.specular * scale + rest, 6e4), light.diffuse,
                                     smoothstep(0.3, matte_roughness, surface.roughness));
  return light;
}

// For the view of the probes: the level that serves a point, and 1 on a dot around each probe.
vec2 probe_marker(Surface surface) {
  int level = int(floor(probe_level_at(surface.position)));
  ivec2 list;
  do {
    list = find_cell(grid_place(surface.position, level), level);
  } while (list.x == list.y && ++level <= frame.probe_levels.y);
  float nearest = 1.0;
  for (int next = list.x; next < list.y; ++next) {
    ProbeEntry probe = unpack_entry(texelFetch(probe_table, next));
    if (dot(probe.normal, surface.face_normal) > 0.5) {
      nearest = min(nearest, distance(fract(grid_place(surface.position, level)), probe.position));
    }
  }
  return vec2(level, 1.0 - smoothstep(0.06, 0.07, nearest));
}
#endif
