// Ripples on a material that has transmission. It gets deeper in colour with the depth behind it.

uniform float ripple = 0.022;

void surface(inout Surface s) {
  vec2 slope = vec2(0.0);
  for (float i = 0.0; i < 9.0; ++i) {
    vec2 heading = vec2(cos(2.4 * i), sin(2.4 * i));
    slope += heading * cos(dot(heading, s.world_position.xz + slope * 0.05) * (3.0 + 1.7 * i) + scene_time * (1.0 + 0.3 * i));
  }
  // Far ripples are smaller than a pixel.
  slope *= ripple / (1.0 + 0.004 * s.depth * s.depth);
  s.normal = normalize(vec3(slope.x, 1.0, slope.y));
  // Light is absorbed all the way to the bottom, but bent only over the material's thickness.
  float water = clamp(scene_depth(s.screen_uv) - s.depth, 1e-3, 4.0);
  s.layers.thickness = min(s.layers.thickness, water);
  s.layers.attenuation_distance *= s.layers.thickness / water;
}
