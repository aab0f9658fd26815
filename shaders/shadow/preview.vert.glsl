// One triangle that covers the viewport, and the range of depths in one shadow map. Each corner
// samples the map for itself, which spares a reduction pass and a wait for the GPU.

layout(binding = unit_shadow_atlas) uniform sampler2DArray atlas;
uniform ivec4 tile;  // x, y, layer, resolution.

layout(location = 0) noperspective out vec2 screen_uv;
layout(location = 1) flat out vec2 depth_range;

void main() {
  const int samples = 64;  // Along each side.
  vec2 range = vec2(1.0, 0.0);
  for (int i = 0; i < samples * samples; ++i) {
    ivec2 texel = (2 * ivec2(i % samples, i / samples) + 1) * tile.w / (2 * samples);
    float depth = texelFetch(atlas, ivec3(tile.xy + texel, tile.z), 0).r;
    if (depth < 1.0) range = vec2(min(range.x, depth), max(range.y, depth));
  }
  depth_range = range.x < range.y ? range : vec2(0.0, 1.0);

  screen_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(screen_uv * 2.0 - 1.0, 0.0, 1.0);
}
