// Rectangles at the far plane, over the cells of a shadow map that are drawn anew.

layout(location = 0) in vec2 ndc;
layout(location = 0) noperspective out vec2 source_uv;

uniform float source_share;  // Of the side of a texture that has the map in its corner.

void main() {
  source_uv = (0.5 * ndc + 0.5) * source_share;
  gl_Position = vec4(ndc, 1.0, 1.0);
}
