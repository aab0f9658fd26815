// Shows one shadow map, with its nearest depth black, its farthest light grey, and no caster white.

layout(binding = unit_shadow_atlas) uniform sampler2DArray atlas;
uniform ivec4 tile;  // x, y, layer, resolution.
uniform bool blank;  // Nothing has been drawn into it.

layout(location = 0) noperspective in vec2 screen_uv;
layout(location = 1) flat in vec2 depth_range;
layout(location = 0) out vec4 color;

void main() {
  ivec2 texel = min(ivec2(screen_uv * float(tile.w)), tile.w - 1);
  float depth = texelFetch(atlas, ivec3(tile.xy + texel, tile.z), 0).r;
  float share = clamp((depth - depth_range.x) / (depth_range.y - depth_range.x), 0.0, 1.0);
  color = vec4(vec3(blank || depth == 1.0 ? 1.0 : 0.8 * share), 1.0);
}
