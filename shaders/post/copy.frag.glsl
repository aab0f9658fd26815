// Copies a picture to a viewport of its size.

layout(binding = 0) uniform sampler2D picture;

layout(location = 0) noperspective in vec2 screen_uv;
layout(location = 0) out vec4 color;

void main() { color = texture(picture, screen_uv); }
