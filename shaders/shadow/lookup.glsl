// Finds a point in a light's shadow maps, and biases it. Every amount is in texels at that point,
// so nothing depends on the scale of the scene.

#include "common/frame.glsl"
#include "lighting/light_data.glsl"
#include "shadow/tints.glsl"
#include "surface/surface.glsl"

const float normal_offset = 0.1;        // Texels, along the face normal.
const float depth_offset = 0.25;        // Texels, towards the light.
const float depth_step = 1.0 / 65535.0;
const float least_cosine = 0.03;        // Limits the plane's slope.

// The axes of a map that looks along z, with x level. Mirrors light_basis in shadow_view.cpp.
mat3 light_basis(vec3 z) {
  float level = dot(z.xz, z.xz);
  vec3 x = level > 1e-12 ? vec3(-z.z, 0.0, z.x) * inversesqrt(level) : vec3(1.0, 0.0, 0.0);
  return mat3(x, cross(x, z), z);
}

// How many texels to step off the surface. A face that has turned from the light while its smooth
// normal has not lies in its own mesh's shadow, which would show the facets. It is lifted out,
// unless the two all but agree, as on a terrain, where a lift would move long shadows far.
float normal_offset_for(Surface surface, vec3 to_light) {
  float turned_away = 0.05 - dot(surface.face_normal, to_light);
  float bent = dot(surface.normal - surface.face_normal, to_light);
  return normal_offset + clamp(40.0 * min(turned_away, bent - 0.04), 0.0, max_normal_offset);
}

// The error of a position that was rebuilt from the depth buffer, in metres.
float position_error(Surface surface) {
  return frame.pixel_size * spread_at(dot(surface.position, frame.forward)) * (1.0 / 64.0) + frame.depth_error;
}

// Where two walls of no thickness meet, a texel holds both their sunny and their dark side, and
// light leaks through the joint. The way to the eye leads out of the joint on the side that is seen,
// so a point in contact with another surface is looked up again a little along it, and gets the
// darker of the two. This is that step, for a texel of this size.
vec3 step_out_of_joint(Surface surface, float texel) {
  float reach = contact_step * texel;
  float share = frame.perspective * min(reach * inversesqrt(dot(surface.position, surface.position)), 0.5);
  vec3 way = -share * surface.position - ((1.0 - frame.perspective) * reach) * frame.forward;
  // Clear of the surface by the filter's reach, since the second lookup does not follow its plane.
  return way + surface.face_normal * max(2.0 * texel - dot(way, surface.face_normal), 0.0);
}

float cascade_depth(vec3 position) { return dot(frame.cascade_plane, vec4(position, 1.0)); }

int cascade_at(Sun sun, float depth) {
  return int(dot(step(sun.cascade_ends[0], vec4(depth)) + step(sun.cascade_ends[1], vec4(depth)), vec4(1.0)));
}

// Whatever stays the same through the loop takes a register, so each turn starts from the surface itself.
Visibility sun_visibility(Sun sun, Surface surface) {
  vec3 normal = surface.face_normal * sun.basis;
  float steepness = min(sun.bias, 1.0) / max(-normal.z, least_cosine);
  float offset_texels = normal_offset_for(surface, -sun.direction);
  float depth = cascade_depth(surface.position);

  int map = sun.first_map + texels_per_shadow_map * cascade_at(sun, depth);
  if (map >= sun.end_of_maps) return Visibility(1.0);
  float unclaimed = 1.0;
  Visibility visibility = Visibility(0.0);
  float seen = 1.0;
  Visibility tint = Visibility(1.0);
  float stepped = 0.0;  // The share of the step out of a joint that this lookup takes.
  do {
    Cascade cascade = load_cascade(map);
    vec2 sides = 1.0 / cascade.scale.xy;
    vec2 tilt = normal.xy * sides;
    float texel = max(length(tilt), min(sides.x, sides.y));
    vec3 biased = surface.position + stepped * step_out_of_joint(surface, max(sides.x, sides.y)) +
                  surface.face_normal * (sun.normal_bias * (offset_texels * texel + position_error(surface)));
    vec3 mapped = biased * sun.basis * cascade.scale + cascade.offset;
    float texel_depth = texel * cascade.scale.z;
    ShadowLookup lookup = ShadowLookup(cascade.tile, mapped.xy, mapped.z - sun.bias * (depth_offset * texel_depth + depth_step),
                                       texel_depth, tilt * ((1.0 - stepped) * steepness * cascade.scale.z), vec2(0.0),
                                       vec2(sun.tan_radius / texel_depth, 0.0));
    // Only frozen cascades are looked up outside their map.
    bool inside = all(lessThanEqual(abs(mapped.xy - 0.5 * cascade.tile.w), vec2(0.5 * cascade.tile.w)));
    float share = unclaimed * clamp((cascade.end - depth) / (cascade.end - cascade.fade_start), 0.0, 1.0);
    float contact;
    float found = map_visibility(lookup, contact);
    seen = inside && found < seen ? found : seen;
    if (TINTED_SHADOWS != 0 && stepped == 0.0) tint = inside ? map_tint(lookup, surface) : Visibility(1.0);

    stepped = stepped == 0.0 && seen > 0.0 ? contact : 0.0;
    if (stepped == 0.0) {
      visibility += share * seen * tint;
      unclaimed -= share;
      seen = 1.0;
      map += texels_per_shadow_map;
    }
  } while (unclaimed > 0.0 && map < sun.end_of_maps);
  return visibility + unclaimed;
}

// `stepped` is the share of the step out of a joint that this lookup takes.
ShadowLookup lamp_lookup(Lamp lamp, LampShadow shadow, Surface surface, vec3 to_light, float stepped) {
  vec3 offset = surface.position - lamp.position;
  offset += stepped * step_out_of_joint(surface, -dot(offset, to_light) * shadow.tangent_per_texel);
  vec3 reach = abs(offset);
  int axis = reach.x >= max(reach.y, reach.z) ? 0 : reach.y >= reach.z ? 1 : 2;
  vec3 on_axis = vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
  bool negative = dot(offset, on_axis) < 0.0;
  mat3 basis = light_basis(shadow.six_faces ? on_axis * (negative ? -1.0 : 1.0) : lamp.direction);
  vec4 tile = load_tile(shadow.first_map + (shadow.six_faces ? texels_per_shadow_map * (2 * axis + int(negative)) : 0));

  vec3 position = offset * basis;
  vec3 normal = surface.face_normal * basis;
  float texel = position.z * shadow.tangent_per_texel;
  position += normal * (shadow.normal_bias * (normal_offset_for(surface, to_light) * texel + position_error(surface)));

  float plane = min(dot(normal, position), least_cosine * dot(offset, to_light));
  float depth = position.z * shadow.depth_scale;
  float bias = shadow.bias * (depth_offset * texel * shadow.depth_scale + depth_step);
  vec2 convergence = normal.xy * ((1.0 - stepped) * min(shadow.bias, 1.0) * texel / plane);
  return ShadowLookup(tile, position.xy * (shadow.texels_per_tangent / position.z) + 0.5 * tile.w, depth - bias,
                      texel * shadow.depth_scale, vec2(0.0), convergence, vec2(shadow.radius / texel, 1.0));
}

Visibility lamp_visibility(Lamp lamp, LampShadow shadow, Surface surface, vec3 to_light) {
  float seen = 1.0;
  Visibility tint = Visibility(1.0);
  float stepped = 0.0;
  do {
    float contact;
    ShadowLookup lookup = lamp_lookup(lamp, shadow, surface, to_light, stepped);
    seen = min(seen, map_visibility(lookup, contact));
    if (TINTED_SHADOWS != 0 && stepped == 0.0) tint = map_tint(lookup, surface);
    stepped = stepped == 0.0 && seen > 0.0 ? contact : 0.0;
  } while (stepped > 0.0);
  return seen * tint;
}
