// Rectangles at the far plane, which empty parts of a shadow map.

layout(location = 0) in vec2 ndc;

void main() { gl_Position = vec4(ndc, 1.0, 1.0); }
