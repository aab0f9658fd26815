// Turns the reversed depth of a lamp's casters into the linear depth that the atlas holds.

layout(binding = unit_source) uniform sampler2D reversed_depth;

layout(location = 0) noperspective in vec2 source_uv;

void main() { gl_FragDepth = lamp_map_near / max(textureLod(reversed_depth, source_uv, 0.0).x, lamp_map_near); }
