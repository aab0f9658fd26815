// Paving that needs no texture: every other tile is darker and smoother.

uniform float tile_size = 1.5;

void surface(inout Surface surface) {
  vec2 at = surface.world_position.xz / tile_size;
  vec2 sides = clamp((abs(fract(at * 0.5) - 0.5) - 0.25) * 2.0 / fwidth(at), -0.5, 0.5);
  float dark = 0.5 - 2.0 * sides.x * sides.y;
  surface.color *= 1.0 - 0.25 * dark;
  surface.roughness -= 0.2 * dark;
}
