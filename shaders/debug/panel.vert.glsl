// Dear ImGui's vertices, in logical pixels with y down.

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec4 vertex_color;

uniform vec2 display_size;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;

void main() {
  uv = vertex_uv;
  color = vertex_color;
  gl_Position = vec4((position / display_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
