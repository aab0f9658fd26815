// From surface.vert.glsl to the fragment shaders. VARYING is `out` or `in`.

#define ANY_MAP (MAP_COUNT > 0)
#define USES_UVS (ANY_MAP || CUSTOM_SURFACE || ANISOTROPY)
// A custom surface may cut holes in its shadow by anything that it is given.
#define SHADED (!DEPTH_ONLY || CUSTOM_SURFACE || SHADOW_TINT)

#if SHADED || CLIPPED
layout(location = 0) VARYING vec3 v_position;
#endif
#if SHADED || CUT_OUT
layout(location = 1) flat VARYING uvec4 v_factors;  // See MaterialFactors in instance.hpp.
#endif
#if VERTEX_NORMALS
layout(location = 2) VARYING vec3 v_normal;
#endif
#if USES_UVS
layout(location = 3) VARYING vec4 v_uvs;
#endif
#if VERTEX_TANGENTS
layout(location = 4) VARYING vec4 v_tangent;
#endif
#if VERTEX_COLORS
layout(location = 5) VARYING vec4 v_color;
#endif
#if POINT_SET || LINE_SET
// In pixels: along a line from its start, across it, its length, and its radius. For a point that is
// a quad: the way from its centre, 1, and its radius. For a sprite: the radius alone.
layout(location = 6) noperspective VARYING vec4 v_stroke;
#endif
#if CUSTOM_SURFACE
layout(location = 8) VARYING vec3 v_mesh_position;
layout(location = 9) VARYING vec4 v_custom;
#endif
#if LINE_SET
// The segments before and after, as is_within_end takes them; 0 at an end of the path.
layout(location = 10) flat VARYING vec4 v_line_neighbours;
// Of the start and the end: how far along the path they are, and their clip w.
layout(location = 11) flat VARYING vec4 v_line_distances_depths;
layout(location = 7) flat VARYING vec2 v_line_z;  // Of the start and the end, as the depth buffer has it.
#endif
#if LINE_SET && CLIPPED
// The ends of the part that is beyond the near plane, as v_position counts.
layout(location = 8) flat VARYING vec3 v_line_start;
layout(location = 9) flat VARYING vec3 v_line_end;
#endif
#if VOLUME
layout(location = 7) flat VARYING float v_scale;  // Metres for a unit of the mesh.
#endif
#if SPRITE && BLENDED
layout(location = 10) flat VARYING float v_softness;  // Metres.
#endif
#if MOTION
// Both leave out the width of points and lines.
layout(location = 13) VARYING vec3 v_clip;  // x, y and w.
layout(location = 14) VARYING vec4 v_previous_clip;
#endif
#if SCALARS
layout(location = 15) VARYING float v_scalar;
#endif
#if PICKING
layout(location = 12) flat VARYING uint v_item;  // Of a set.
#endif
