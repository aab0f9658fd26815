// A flag that waves, with a sun on it. It lies in the mesh's XY plane, with the pole at u = 0.

uniform float wind = 1.0;
uniform vec3 emblem = vec3(1.0);

float ripple(vec2 uv, float phase) {
  return 0.3 * wind * uv.x * sin(9.0 * uv.x + 2.5 * uv.y - 4.0 * scene_time + phase);
}

void displace(inout Vertex vertex) {
  const float nudge = 0.01;
  float phase = vertex.world_position.z;
  float here = ripple(vertex.uv, phase);
  float slope = (ripple(vertex.uv + vec2(nudge, 0.0), phase) - here) / (2.4 * nudge);
  vertex.position.z += here;
  vertex.normal = normalize(vec3(-slope, 0.0, 1.0));
}

void surface(inout Surface surface) {
  if (surface.uv.x > 0.75 + 0.5 * abs(surface.uv.y - 0.5)) discard;  // The swallow tail.
  float reach = length((surface.uv - vec2(0.35, 0.5)) * vec2(1.6, 1.0));
  surface.color = mix(emblem, surface.color, smoothstep(-1.0, 1.0, (reach - 0.25) / fwidth(reach)));
}
