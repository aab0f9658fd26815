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
  return frame.pixel_size * spread_at(dot(surface.position, frame.forward)) / 64.0 + frame.depth_error;
}

// Where two walls of no thickness meet, a texel holds both their sunny and their dark side, and
// light leaks through the joint. The way to the eye leads out of the joint on the side that is seen,
// so a point in contact with another surface is looked up again a little along it, and gets the
// darker of the two. This is that step, for a texel of this size.
vec3 step_out_of_joint(Surface surface, float texel) {
  float room = frame.perspective > 0.0 ? 0.5 * length(surface.position) : 1e30;
  vec3 way = towards_eye(surface.position) * min(contact_step * texel, room);
  // Clear of the surface by the filter's reach, since the second lookup does not follow its plane.
  return way + surface.face_normal * max(2.0 * texel - dot(way, surface.face_normal), 0.0);
}

float cascade_depth(vec3 position) { return dot(frame.cascade_plane, vec4(position, 1.0)); }

int cascade_at(Sun sun, float depth) {
  return int(dot(step(sun.cascade_ends[0], vec4(depth)) + step(sun.cascade_ends[1], vec4(depth)), vec4(1.0)));
}

Visibility sun_visibility(Sun sun, Surface surface) {
  mat3 basis = light_basis(sun.direction);
  vec3 position = surface.position * basis;
  vec3 normal = surface.face_normal * basis;
  vec2 slope = min(sun.bias, 1.0) * normal.xy / max(-normal.z, least_cosine);
  float offset_texels = normal_offset_for(surface, -sun.direction);
  float depth = cascade_depth(surface.position);

  int index = cascade_at(sun, depth);
  float unclaimed = 1.0;
  Visibility visibility = Visibility(0.0);
  if (index >= sun.cascade_count) return Visibility(1.0);
  float seen = 1.0;
  Visibility tint = Visibility(1.0);
  float stepped = 0.0;  // The share of the step out of a joint that this lookup takes.
  do {
    Cascade cascade = load_cascade(sun.first_map, index);
    vec2 sides = 1.0 / cascade.scale.xy;
    float texel = max(length(normal.xy * sides), min(sides.x, sides.y));
    vec3 biased = position + stepped * step_out_of_joint(surface, max(sides.x, sides.y)) * basis +
                  normal * sun.normal_bias * (offset_texels * texel + position_error(surface));
    vec3 mapped = biased * cascade.scale + cascade.offset;
    float bias = sun.bias * (depth_offset * texel * cascade.scale.z + depth_step);
    ShadowLookup lookup = ShadowLookup(cascade.tile, mapped.xy, mapped.z - bias, texel * cascade.scale.z,
                                       (1.0 - stepped) * slope * cascade.scale.z * sides, vec2(0.0),
                                       vec2(sun.tan_radius / (cascade.scale.z * texel), 0.0));
    float contact;
    float found = map_visibility(lookup, contact);
    // Only frozen cascades are looked up outside their map.
    bool inside = mapped.xy == clamp(mapped.xy, 0.0, float(cascade.tile.w));
    seen = min(seen, inside ? found : 1.0);
    if (stepped == 0.0) tint = inside ? map_tint(lookup, surface) : Visibility(1.0);

    stepped = stepped == 0.0 && seen > 0.0 ? contact : 0.0;
    if (stepped == 0.0) {
      float share = unclaimed * clamp((cascade.end - depth) / (cascade.end - cascade.fade_start), 0.0, 1.0);
      visibility += share * seen * tint;
      unclaimed -= share;
      seen = 1.0;
      ++index;
    }
  } while (unclaimed > 0.0 && index < sun.cascade_count);
  return visibility + unclaimed;
}

// `stepped` is the share of the step out of a joint that this lookup takes.
ShadowLookup lamp_lookup(Lamp lamp, LampShadow shadow, Surface surface, vec3 to_light, float stepped) {
  vec3 offset = surface.position - lamp.position;
  float texel_per_metre = 2.0 / (float(load_tile(shadow.first_map, 0).w) * shadow.zoom);
  offset += stepped * step_out_of_joint(surface, -dot(offset, to_light) * texel_per_metre);
  vec3 reach = abs(offset);
  int axis = reach.x >= max(reach.y, reach.z) ? 0 : reach.y >= reach.z ? 1 : 2;
  vec3 on_axis = vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
  bool negative = dot(offset, on_axis) < 0.0;
  mat3 basis = light_basis(shadow.six_faces ? on_axis * (negative ? -1.0 : 1.0) : lamp.direction);
  ivec4 tile = load_tile(shadow.first_map, shadow.six_faces ? 2 * axis + int(negative) : 0);

  float texels_per_tangent = 0.5 * float(tile.w) * shadow.zoom;
  vec3 position = offset * basis;
  vec3 normal = surface.face_normal * basis;
  float texel = position.z / texels_per_tangent;
  position += normal * shadow.normal_bias * (normal_offset_for(surface, to_light) * texel + position_error(surface));

  float plane = min(dot(normal, position), least_cosine * dot(offset, to_light));
  float depth = position.z * shadow.depth_scale;
  float bias = shadow.bias * (depth_offset * texel * shadow.depth_scale + depth_step);
  vec2 convergence = (1.0 - stepped) * min(shadow.bias, 1.0) * normal.xy * texel / plane;
  return ShadowLookup(tile, position.xy / position.z * texels_per_tangent + 0.5 * float(tile.w), depth - bias,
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
    if (stepped == 0.0) tint = map_tint(lookup, surface);
    stepped = stepped == 0.0 && seen > 0.0 ? contact : 0.0;
  } while (stepped > 0.0);
  return seen * tint;
}
