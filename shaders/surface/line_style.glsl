// LineStyle, for both stages.

layout(location = uniform_line_join_cap_count) uniform ivec3 line_join_cap_count;  // A count of 0: no segment is joined.
layout(location = uniform_line_dash_gap_offset) uniform vec3 line_dash_gap_offset;

// As LineJoin and LineCap number them.
const int miter_join = 0, round_join = 1;
const int butt_cap = 0, round_cap = 1;
const float miter_limit = 4.0;
