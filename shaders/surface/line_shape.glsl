// The shape of a segment of Lines, within the rectangle that item_sets.glsl lays around it.

#include "surface/line_style.glsl"

// `point` and `neighbour`, the next segment of the path, are in pixels from one end of this
// segment, with x pointing outwards. Joined segments meet on the bisector of their angle, which
// `slack` shifts, so that a translucent line is blended once.
bool is_within_end(vec2 point, vec2 neighbour, float radius, float slack) {
  if (neighbour == vec2(0.0)) {
    int cap = line_join_cap_count.y;
    return point.x <= 0.0 || (cap != butt_cap && (cap == round_cap ? length(point) : point.x) <= radius);
  }
  vec2 way = normalize(neighbour);
  bool neighbour_reaches = point.x > 0.0 || dot(point, way) <= length(neighbour);
  if (dot(point, way) + point.x > slack && neighbour_reaches) return false;
  if (point.x <= 0.0) return true;

  int join = line_join_cap_count.x;
  float half_turn_cosine = 0.5 * length(way + vec2(1.0, 0.0));
  if (join == round_join) return length(point) <= radius;
  if (join == miter_join && half_turn_cosine * miter_limit >= 1.0) return true;
  vec2 outwards = vec2(1.0, 0.0) - way;
  return dot(point, outwards) <= radius * half_turn_cosine * length(outwards);
}

bool is_in_dash() {
  vec3 pattern = line_dash_gap_offset;
  if (pattern.y <= 0.0) return true;
  float on_screen = clamp(v_stroke.x / max(v_stroke.z, 1e-4), 0.0, 1.0);
  vec2 weights = vec2(1.0 - on_screen, on_screen) / v_line_distances_depths.zw;
  float along = dot(weights, v_line_distances_depths.xy) / (weights.x + weights.y);
  return mod(along + pattern.z, pattern.x + pattern.y) < pattern.x;
}

bool is_on_line() {
  // Opaque segments overlap a little, so that rounding opens no crack between them.
  vec2 slack = BLENDED != 0 ? vec2(0.03, -0.03) : vec2(0.1);
  return is_within_end(vec2(-v_stroke.x, v_stroke.y), v_line_neighbours.xy, v_stroke.w, slack.x) &&
         is_within_end(vec2(v_stroke.x - v_stroke.z, v_stroke.y), v_line_neighbours.zw, v_stroke.w, slack.y) &&
         is_in_dash();
}
