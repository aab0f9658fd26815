// Draws a line where depth or the normal jumps, and darkens the corners.

uniform vec3 ink = vec3(0.02, 0.015, 0.03);

vec4 effect(vec2 uv) {
  vec2 pixel = 1.0 / picture_size;
  vec2 right = uv + vec2(pixel.x, 0.0), below = uv + vec2(0.0, pixel.y);
  vec3 normal = scene_normal(uv);
  float crease = distance(normal, scene_normal(right)) + distance(normal, scene_normal(below));
  float depth = scene_depth(uv);
  float cliff = abs(scene_depth(right) + scene_depth(below) - 2.0 * depth) / depth;
  float edge = depth < 40.0 ? max(step(0.6, crease), step(0.1, cliff)) : 0.0;

  vec4 picture = scene_color(uv);
  float vignette = 1.0 - 0.7 * dot(uv - 0.5, uv - 0.5);
  return vec4(mix(picture.rgb, ink, 0.8 * edge) * vignette, picture.a);
}
