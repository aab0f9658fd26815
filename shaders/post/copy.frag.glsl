// Copies a picture to a viewport of its size.

layout(binding = unit_source) uniform sampler2D picture;

layout(location = 0) noperspective in vec2 screen_uv;
layout(location = 0) out vec4 color;

void main() { color = texture(picture, screen_uv); }
