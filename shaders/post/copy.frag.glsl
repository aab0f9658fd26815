// Copies a picture to a viewport, which with UPSCALED is larger. With LINEAR_PICTURE it is not yet
// encoded for display, and may have twice the size.

#include "common/catmull_rom.glsl"
#include "common/color.glsl"

layout(binding = unit_source) uniform sampler2D picture;

layout(location = 0) noperspective in vec2 screen_uv;
layout(location = 0) out vec4 color;

void main() {
#if UPSCALED
  color = clamp(catmull_rom(picture, screen_uv * vec2(textureSize(picture, 0))), 0.0, 1.0);
  color.rgb = min(color.rgb, color.a);
#elif LINEAR_PICTURE
  color = encode_picture(textureLod(picture, screen_uv, 0.0));
#else
  color = textureLod(picture, screen_uv, 0.0);
#endif
}
