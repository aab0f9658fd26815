// One triangle that covers the viewport.

#include "lighting/flat_uniforms.glsl"

void main() {
  pass_uniforms();
  gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
}
