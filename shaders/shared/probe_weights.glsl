// How well a probe stands for a point. This file is both C++ and GLSL. Lengths are in cells.

// Axes whose z is `n`. Duff et al., "Building an Orthonormal Basis, Revisited", 2017.
mat3 axes_around(vec3 n) {
  float side = n.z < 0.0F ? -1.0F : 1.0F;
  float a = -1.0F / (side + n.z);
  float b = n.x * n.y * a;
  return mat3(vec3(1.0F + side * n.x * n.x * a, side * b, -side * n.x), vec3(b, side + n.y * n.y * a, -n.y), n);
}

// Where a direction lies in a square from −1 to 1 that maps the upper half of an octahedron. One
// from below counts as level.
vec2 hemisphere_place(vec3 direction) {
  float sum = abs(direction.x) + abs(direction.y) + max(direction.z, 0.0F);
  return vec2(direction.x + direction.y, direction.x - direction.y) / max(sum, 1e-20F);
}

// For a point at `offset` from a probe: 0 behind its surface, `stranger_weight` in front of it, and
// up to 1 on it. `shape` is the probe's depth and bend.
float surface_fit(vec3 probe_normal, vec2 shape, vec3 offset, vec3 normal) {
  float alike = smoothstep(0.25F, 0.9F, dot(normal, probe_normal));
  float height = dot(offset, probe_normal);
  // A convex surface falls away behind the probe's plane, as far as it rises over the point's.
  float rise = dot(offset, normal);
  float fall = clamp(rise, 0.0F, shape.y * dot(offset, offset));
  // What faces another way must be clearly in front, or it could be the other side of a sheet.
  float slack = mix(-0.02F, shape.x, min(4.0F * alike, 1.0F));
  float in_front = clamp(2.0F * (height + fall + slack) / shape.x, 0.0F, 1.0F);
  float level = 1.0F - smoothstep(0.0F, 0.7F, abs(height + rise));
  return in_front * (stranger_weight + alike * level * level * level);
}

// A probe knows the polyhedron through the nearest surfaces in 7×7 directions. It keeps the inverse
// distances, which are linear across each face, so a wall bounds it exactly however thin it is.
//
// This finds the quad of that map which holds a point, and the weights of the quad's corners. Their
// sum with the corners is below 1 if the point is inside.
int quad_towards(vec3 local, GLSL_OUT(vec4) weights) {
  vec2 place = hemisphere_place(local);
  vec2 steps = min(abs(place), vec2(0.9999F)) * float(sight_steps);
  vec2 part = fract(steps);
  float least = min(part.x, part.y);
  weights = vec4(1.0F - max(part.x, part.y), part.x - least, part.y - least, least) *
            (most_closeness * (abs(local.x) + abs(local.y) + max(local.z, 0.0F)));
  int quadrant = (place.x < 0.0F ? 1 : 0) + (place.y < 0.0F ? 2 : 0);
  return (quadrant * sight_steps + int(steps.y)) * sight_steps + int(steps.x);
}

float sight_through(uvec2 quad, vec4 weights) {
  ivec4 corners = ivec4(quad.x & 0xFFFFU, quad.x >> 16, quad.y & 0xFFFFU, quad.y >> 16);
  float way = dot(vec4(corners), weights) * (1.0F / 65535.0F);
  return 1.0F - smoothstep(0.8F, 1.0F, way);
}

// The point whose sight is tested lies off the surface and towards whoever looks, which is out of any
// corner.
vec3 step_into_open(vec3 normal, vec3 to_viewer) { return normal * probe_lift + to_viewer * viewer_step; }
