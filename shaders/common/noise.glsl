// Jimenez, "Next Generation Post Processing in Call of Duty: Advanced Warfare", 2014. In [0, 1).
float interleaved_gradient_noise(vec2 pixel) {
  return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
}

vec2 turned(vec2 v, vec2 cos_sin) {
  return vec2(v.x * cos_sin.x - v.y * cos_sin.y, v.x * cos_sin.y + v.y * cos_sin.x);
}

// Turning by the golden angle at each step spreads samples evenly over a disc (Vogel, 1979).
const vec2 golden_turn = vec2(-0.73736888, 0.67549029);
