// The vertex stage's part in drawing Points, Lines and Instances.

layout(location = 12) in vec3 item_position;
layout(location = 13) in vec3 item_size;
layout(location = 14) in vec4 item_premultiplied_color;
layout(location = 15) in vec4 item_end_or_rotation;

vec4 item_color() {
  vec4 color = max(item_premultiplied_color, 0.0);
  return vec4(color.rgb / max(color.a, 1e-6), min(color.a, 1.0));
}

#if INSTANCE_SET
// Scales, then turns by a quaternion that a transition has left shorter or longer than 1.
mat3 item_axes() {
  vec4 q = item_end_or_rotation;
  vec3 s = q.xyz * (2.0 / max(dot(q, q), 1e-12));
  vec3 scale = max(item_size, 0.0);
  return mat3(vec3(1.0 - s.y * q.y - s.z * q.z, s.x * q.y + s.z * q.w, s.x * q.z - s.y * q.w) * scale.x,
              vec3(s.x * q.y - s.z * q.w, 1.0 - s.x * q.x - s.z * q.z, s.y * q.z + s.x * q.w) * scale.y,
              vec3(s.x * q.z + s.y * q.w, s.y * q.z - s.x * q.w, 1.0 - s.x * q.x - s.y * q.y) * scale.z);
}
#else
#include "common/frame.glsl"

layout(location = 16) uniform float pixels_per_size;  // 0 where sizes are metres.

// Below a pixel, dots and lines would flicker. One of size 0 is not drawn at all.
float item_pixels(vec4 clip) {
  float scale = pixels_per_size > 0.0 ? pixels_per_size : 1.0 / (frame.pixel_size * spread_at(clip.w));
  return max(item_size.x * scale, 1.0);
}

const vec4 out_of_view = vec4(2.0, 2.0, 2.0, 1.0);

#if POINT_SET
void place_point(vec4 clip) {
  gl_Position = item_size.x > 0.0 ? clip : out_of_view;
  gl_PointSize = item_pixels(clip);
  v_stroke = vec4(0.5 * gl_PointSize);
}
#else
// `corner.x` is 0 at the start and 1 at the end, and `corner.y` chooses the side.
void place_line_corner(vec4 start, vec4 end, vec2 corner) {
  // Cut at the near plane, where z = w, so that both ends have a place on the screen.
  vec2 room = vec2(start.w - start.z, end.w - end.z);
  vec4 cut = mix(start, end, room.x / (room.x - room.y));
  if (room.x < 0.0) start = cut;
  if (room.y < 0.0) end = cut;

  vec2 way = (end.xy / end.w - start.xy / start.w) / frame.pixel_to_ndc;
  float span = length(way);
  vec2 along = span > 1e-4 ? way / span : vec2(1.0, 0.0);
  vec4 clip = corner.x == 0.0 ? start : end;
  float radius = 0.5 * item_pixels(clip);
  vec2 step_out = vec2(2.0 * corner.x - 1.0, corner.y) * radius;
  clip.xy += (along * step_out.x + vec2(-along.y, along.x) * step_out.y) * frame.pixel_to_ndc * clip.w;
  gl_Position = item_size.x > 0.0 && max(room.x, room.y) >= 0.0 ? clip : out_of_view;
  v_stroke = vec4(corner.x * span + step_out.x, step_out.y, span, radius);
}
#endif
#endif
