// Straight-alpha sRGB in, premultiplied out.

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;

uniform sampler2D image;  // At unit 0.

layout(location = 0) out vec4 result;

void main() {
  vec4 straight = color * textureLod(image, uv, 0.0);
  result = vec4(straight.rgb * straight.a, straight.a);
}
