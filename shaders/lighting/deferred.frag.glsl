// Lights the G-buffer. When no later pass needs the radiance, it also finishes the picture.
// The depth test leaves out the pixels where nothing was drawn.

#include "lighting/read_gbuffer.glsl"
#include "lighting/shade.glsl"
#include "post/display.glsl"

layout(binding = unit_source) uniform sampler2D occlusion_buffer;  // Half size: visibility and depth.

layout(location = 0) out vec4 color;

// Bilinear, but among the neighbours at about this depth.
float ambient_visibility(ivec2 pixel, float depth) {
  ivec2 last = textureSize(occlusion_buffer, 0) - 1;
  vec2 sum = vec2(0.0);
  for (int i = 0; i < 4; ++i) {
    ivec2 near = (pixel + ivec2(i & 1, i >> 1)) >> 1;
    vec2 tap = texelFetch(occlusion_buffer, min(near, last), 0).xy;
    sum += vec2(tap.x, 1.0) / (abs(tap.y - depth) + 4.0 * frame.pixel_size * spread_at(depth));
  }
  return sum.x / sum.y;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float depth = depth_from_z(texelFetch(z_buffer, pixel, 0).x);
  Surface surface = read_surface(pixel, depth);
#if AMBIENT_OCCLUSION
  surface.occlusion = min(surface.occlusion, ambient_visibility(pixel, depth));
#endif
  color = vec4(shade(surface), 1.0);
#if TO_DISPLAY
  color.rgb = encode_for_display(tone_map(color.rgb));
#endif
}
