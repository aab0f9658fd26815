// The vertex stage's part in drawing Points, Lines, Polygons and Instances.

layout(location = in_first_item) in vec3 item_position;
layout(location = in_first_item + 1) in vec3 item_size;
layout(location = in_first_item + 2) in vec4 item_premultiplied_color;
layout(location = in_first_item + 3) in vec4 item_end_or_rotation;

#if POLYGON_SET
#include "surface/polygons.glsl"
#elif POINT_SET
// Shrinks clip space to fit a viewport with a guard band. 0 where points are quads, and not sprites.
layout(location = uniform_sprite_scale) uniform vec2 sprite_scale;

int item_index() { return sprite_scale.x > 0.0 ? gl_VertexID : gl_InstanceID; }
#else
int item_index() { return gl_InstanceID; }
#endif

#if SPRITE
layout(location = uniform_sprite_style) uniform vec4 sprite_style;  // Columns, rows, softness, and 1 if upright.
layout(location = uniform_sprite_color) uniform vec4 sprite_color;
#endif

#if !POLYGON_SET
SetItem present_item() { return SetItem(item_position, item_size, item_end_or_rotation); }
vec4 stored_color() { return item_premultiplied_color; }
vec2 stored_scalar() { return joint_weights.xy; }  // See in_item_scalar.
#endif

#if SCALARS && !INSTANCE_SET
#define HAS_ITEM_SCALAR
// It is stored as (value, 1), and a missing one as (0, 0).
float item_scalar() {
  vec2 stored = stored_scalar();
  return stored.y > 0.5 ? stored.x / stored.y : uintBitsToFloat(0x7FC00000u);
}
#endif

#if MOTION
// The arrays of the view's last frame, and the floats that each has for an item. 0: it is not known.
layout(binding = unit_previous_items) uniform samplerBuffer previous_arrays[3];
layout(location = uniform_previous_item_widths) uniform ivec3 previous_widths;

vec4 previous_value(samplerBuffer array, int width, vec4 value) {
  for (int i = 0; i < 4; ++i) {
    if (i < width) value[i] = texelFetch(array, width * item_index() + i).x;
  }
  return value;
}

SetItem previous_item() {
  SetItem now = present_item();
  return SetItem(previous_value(previous_arrays[0], previous_widths.x, vec4(now.position, 0.0)).xyz,
                 previous_value(previous_arrays[1], previous_widths.y, vec4(now.size, 0.0)).xyz,
                 previous_value(previous_arrays[2], previous_widths.z, now.end_or_rotation));
}
#endif

vec4 item_color() {
  vec4 color = max(stored_color(), 0.0);
  color = vec4(color.rgb / max(color.a, 1e-6), min(color.a, 1.0));
#if SPRITE
  color *= sprite_color;
#endif
  return color;
}

#if SPRITE
// The sides and the normal of a sprite at `offset` from the viewpoint. In a shadow map it faces the light.
mat3 sprite_axes(SetItem item, mat4 clip, vec3 offset) {
  mat4 rows = transpose(clip);
  vec3 up = normalize(rows[1].xyz);
  vec3 back = normalize(cross(rows[0].xyz, up));
  vec3 to_viewer = rows[3].w == 0.0 && offset != vec3(0.0) ? -normalize(offset) : back;
  vec3 stretch = item.end_or_rotation.xyz - to_viewer * dot(item.end_or_rotation.xyz, to_viewer);
  vec2 roll = vec2(cos(item.size.z), sin(item.size.z));
  if (dot(stretch, stretch) > 1e-12 * item.size.y * item.size.y) {
    up = normalize(stretch);
    back = to_viewer;
    roll = vec2(1.0, 0.0);
  } else if (sprite_style.w > 0.0 && dot(to_viewer.xz, to_viewer.xz) > 1e-8) {
    up = vec3(0.0, 1.0, 0.0);
    back = normalize(to_viewer * vec3(1.0, 0.0, 1.0));
  }
  vec3 right = cross(up, back);
  return mat3((right * roll.x + up * roll.y) * item.size.x, (up * roll.x - right * roll.y) * (item.size.y + length(stretch)),
              back * max(item.size.x, item.size.y));
}

vec2 flipbook_uv(SetItem item, vec2 uv) {
  float row = floor((item.end_or_rotation.w + 0.5) / sprite_style.x);
  return (vec2(item.end_or_rotation.w - row * sprite_style.x, row) + uv) / sprite_style.xy;
}
#elif INSTANCE_SET
// Scales, then turns by a quaternion that a transition has left shorter or longer than 1.
mat3 item_axes(SetItem item) {
  vec4 q = item.end_or_rotation;
  vec3 s = q.xyz * (2.0 / max(dot(q, q), 1e-12));
  vec3 scale = max(item.size, 0.0);
  return mat3(vec3(1.0 - s.y * q.y - s.z * q.z, s.x * q.y + s.z * q.w, s.x * q.z - s.y * q.w) * scale.x,
              vec3(s.x * q.y - s.z * q.w, 1.0 - s.x * q.x - s.z * q.z, s.y * q.z + s.x * q.w) * scale.y,
              vec3(s.x * q.z + s.y * q.w, s.y * q.z - s.x * q.w, 1.0 - s.x * q.x - s.y * q.y) * scale.z);
}
#elif !POLYGON_SET
layout(location = uniform_pixels_per_size) uniform float pixels_per_size;  // 0 where sizes are metres.

// Below a pixel, dots and lines would flicker. One of size 0 is not drawn at all.
float item_pixels(vec4 clip) {
  float scale = pixels_per_size > 0.0 ? pixels_per_size : 1.0 / (frame.pixel_size * spread_at(clip.w));
  return max(item_size.x * scale, 1.0);
}

const vec4 out_of_view = vec4(2.0, 2.0, 2.0, 1.0);

#if POINT_SET
void place_point(vec4 clip) {
  gl_PointSize = item_pixels(clip);
  v_stroke = vec4(0.0, 0.0, 0.0, 0.5 * gl_PointSize);
  if (sprite_scale.x > 0.0) {
    clip.xy *= sprite_scale;
  } else {
    v_stroke.xyz = vec3((vec2(gl_VertexID & 1, gl_VertexID >> 1) - 0.5) * gl_PointSize, 1.0);
    clip.xy += v_stroke.xy * frame.pixel_to_ndc * clip.w;
  }
  gl_Position = item_size.x > 0.0 ? clip : out_of_view;
}
#else
#include "surface/line_style.glsl"

layout(binding = unit_line_starts) uniform samplerBuffer line_starts;
layout(binding = unit_line_ends) uniform samplerBuffer line_ends;
layout(binding = unit_line_distances) uniform samplerBuffer line_distances;

// How far a point is inside the near plane, where z = w.
float room_of(vec4 clip) { return clip.w - clip.z; }

// The share of the way from `from` at which a segment crosses the near plane; 0 if `from` is inside.
float hidden_share(vec4 from, vec4 to) {
  return room_of(from) < 0.0 ? room_of(from) / (room_of(from) - room_of(to)) : 0.0;
}

vec2 pixels_between(vec4 from, vec4 to) {
  return (to.xy / to.w - from.xy / from.w) / frame.pixel_to_ndc;
}

// From a joint to the other end of the segment beyond it, in pixels; 0 if none is joined there.
vec2 neighbour_at(vec3 joint, vec3 its_near_end, vec3 its_far_end, mat4 clip_from_item) {
  vec4 from = clip_from_item * vec4(joint, 1.0);
  vec4 to = clip_from_item * vec4(its_far_end, 1.0);
  if (its_near_end != joint || room_of(from) < 0.0) return vec2(0.0);
  return pixels_between(from, mix(to, from, hidden_share(to, from)));
}

// `corner.x` is 0 at the start and 1 at the end, and `corner.y` chooses the side.
void place_line_corner(mat4 clip_from_relative, mat4x3 relative_from_item, vec2 corner) {
  mat4 clip_from_item = clip_from_relative * mat4(relative_from_item);
  vec4 whole_start = clip_from_item * vec4(item_position, 1.0);
  vec4 whole_end = clip_from_item * vec4(item_end_or_rotation.xyz, 1.0);
  vec2 hidden = vec2(hidden_share(whole_start, whole_end), hidden_share(whole_end, whole_start));
  vec4 start = mix(whole_start, whole_end, hidden.x);
  vec4 end = mix(whole_end, whole_start, hidden.y);

  vec2 way = pixels_between(start, end);
  float span = length(way);
  vec2 along = span > 1e-4 ? way / span : vec2(1.0, 0.0);
  mat2 axes = mat2(along, -along.y, along.x);
  vec4 clip = corner.x == 0.0 ? start : end;
  float radius = 0.5 * item_pixels(clip);
  float reach = line_join_cap_count.x == miter_join ? miter_limit : 1.0;
  vec2 step_out = vec2((2.0 * corner.x - 1.0) * reach, corner.y) * radius;
  clip.xy += axes * step_out * frame.pixel_to_ndc * clip.w;
  bool seen = item_size.x > 0.0 && max(room_of(whole_start), room_of(whole_end)) >= 0.0;
  gl_Position = seen ? clip : out_of_view;
  v_stroke = vec4(corner.x * span + step_out.x, step_out.y, span, radius);

  v_line_neighbours = vec4(0.0);
  int count = line_join_cap_count.z;
  if (count > 1) {  // The last segment comes before the first, which closes a polygon.
    int last = (gl_InstanceID + count - 1) % count;
    int next = (gl_InstanceID + 1) % count;
    vec2 before = neighbour_at(item_position, texelFetch(line_ends, last).xyz,
                               texelFetch(line_starts, last).xyz, clip_from_item);
    vec2 after = neighbour_at(item_end_or_rotation.xyz, texelFetch(line_starts, next).xyz,
                              texelFetch(line_ends, next).xyz, clip_from_item);
    v_line_neighbours = vec4(before * axes * vec2(-1.0, 1.0), after * axes);
  }
  vec2 distances = line_dash_gap_offset.y > 0.0 ? texelFetch(line_distances, gl_InstanceID).xy : vec2(0.0);
  v_line_distances_depths = vec4(mix(distances, distances.yx, hidden), start.w, end.w);
  v_line_z = vec2(start.z / start.w, end.z / end.w);
#if CLIPPED
  v_line_start = relative_from_item * vec4(mix(item_position, item_end_or_rotation.xyz, hidden.x), 1.0);
  v_line_end = relative_from_item * vec4(mix(item_end_or_rotation.xyz, item_position, hidden.y), 1.0);
#endif
}
#endif
#endif
