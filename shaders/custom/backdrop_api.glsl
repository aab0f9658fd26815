// Goes before a material's shader that looks behind itself. surface/backdrop.glsl defines the functions.

#include "custom/material_api.glsl"

#ifdef GNOMON_VERTEX_STAGE
vec4 scene_color(vec2 uv) { return vec4(0.0); }
float scene_depth(vec2 uv) { return 1e30; }
#else
vec4 gnomon_color_behind(vec2 uv);
float gnomon_depth_behind(vec2 uv);

vec4 scene_color(vec2 uv) { return gnomon_color_behind(uv); }
float scene_depth(vec2 uv) { return gnomon_depth_behind(uv); }
#endif
