// Shows one shadow map.

layout(binding = unit_shadow_atlas) uniform sampler2DArray atlas;
uniform ivec4 tile;  // x, y, layer, resolution.
uniform bool blank;  // Nothing has been drawn into it.

layout(location = 0) noperspective in vec2 screen_uv;
layout(location = 0) out vec4 color;

void main() {
  ivec2 texel = min(ivec2(screen_uv * float(tile.w)), tile.w - 1);
  float depth = texelFetch(atlas, ivec3(tile.xy + texel, tile.z), 0).r;
  color = vec4(vec3(blank || depth == 1.0 ? 1.0 : 0.9 * depth), 1.0);
}
