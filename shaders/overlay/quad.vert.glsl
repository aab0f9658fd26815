// One rounded rectangle for each instance: a box, a picture, a mark or a clip.

#include "common/color.glsl"

uniform vec4 clip_from_target;  // Scale, then offset.

#if MARKS
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 size;
layout(location = 2) in vec4 linear_color;
layout(location = 3) in float rotation;
layout(location = 4) in float corner_radius;
uniform mat3x2 target_from_marks;
uniform vec4 tint;
#else
layout(location = 0) in vec4 quad_axes;
layout(location = 1) in vec4 offset_radius_border;
layout(location = 2) in vec4 quad_corners;
layout(location = 3) in vec4 quad_color;
layout(location = 4) in vec4 quad_border_color;
#endif

layout(location = 0) noperspective out vec2 local;
layout(location = 1) noperspective out vec2 from_centre;  // Pixels along the rectangle's axes.
layout(location = 2) flat out vec4 half_size_radius_border;  // Pixels.
layout(location = 3) flat out vec4 color;
layout(location = 4) flat out vec4 border_color;

void main() {
#if MARKS
  mat2 axes = mat2(target_from_marks) *
              mat2(cos(rotation), sin(rotation), -sin(rotation), cos(rotation));
  vec2 offset = target_from_marks * vec3(position, 1.0);
  vec4 corners = max(size, 0.0).xyxy * vec4(-0.5, -0.5, 0.5, 0.5);
  vec2 radius_border = vec2(max(corner_radius, 0.0), 0.0);
  vec3 straight = clamp(linear_color.rgb / max(linear_color.a, 1e-6), 0.0, 1.0);
  color = vec4(srgb_from_linear(straight), 1.0) * clamp(linear_color.a, 0.0, 1.0) * tint;
  border_color = color;
#else
  mat2 axes = mat2(quad_axes);
  vec2 offset = offset_radius_border.xy;
  vec4 corners = quad_corners;
  vec2 radius_border = offset_radius_border.zw;
  color = quad_color;
  border_color = quad_border_color;
#endif

  // Pixels for each local unit, measured across the edges.
  vec2 scale = abs(determinant(axes)) / vec2(length(axes[1]), length(axes[0]));
  vec2 centre = 0.5 * (corners.xy + corners.zw);
  vec2 half_size = 0.5 * (corners.zw - corners.xy) * scale;
  radius_border *= min(scale.x, scale.y);
  radius_border.x = min(radius_border.x, min(half_size.x, half_size.y));
  half_size_radius_border = vec4(half_size, radius_border);

  vec2 side = vec2(gl_VertexID & 1, gl_VertexID >> 1);
#if CLIP
  gl_Position = vec4(2.0 * side - 1.0, 0.0, 1.0);
  local = inverse(axes) * ((gl_Position.xy - clip_from_target.zw) / clip_from_target.xy - offset);
#else
  local = mix(corners.xy, corners.zw, side);
#if !ALIGNED
  local += (side - 0.5) / scale;  // Half a pixel more on each side, for the soft edge.
#endif
  gl_Position = vec4((axes * local + offset) * clip_from_target.xy + clip_from_target.zw, 0.0, 1.0);
#endif
  from_centre = (local - centre) * scale;
}
