// Goes before an effect's shader. effect.frag.glsl defines the functions.

#include "custom/common.glsl"

uniform vec2 picture_size;

vec4 gnomon_color_at(vec2 uv);
float gnomon_depth_at(vec2 uv);
vec3 gnomon_normal_at(vec2 uv);
vec3 gnomon_position_at(vec2 uv);

vec4 scene_color(vec2 uv) { return gnomon_color_at(uv); }
float scene_depth(vec2 uv) { return gnomon_depth_at(uv); }
vec3 scene_normal(vec2 uv) { return gnomon_normal_at(uv); }
vec3 scene_position(vec2 uv) { return gnomon_position_at(uv) + gnomon_viewpoint; }
