// Lights the G-buffer. When no later pass needs the radiance, it also finishes the picture.
// The depth test leaves out the pixels where nothing was drawn.

#include "lighting/flat_uniforms.glsl"

#include "indirect/read_gathered.glsl"
#include "lighting/read_gbuffer.glsl"
#include "lighting/read_occlusion.glsl"
#include "lighting/shade.glsl"
#include "post/display.glsl"

layout(location = 0) out vec4 color;

void main() {
  pass_uniforms();
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float depth = depth_from_z(textureLod(z_buffer, uv_of(pixel), 0.0).x);
  Surface surface = read_shape(pixel, depth);
  Visibility of_first_sun = shadow_of_first_sun(surface);
  Indirect indirect = gathered_light(pixel, surface);
  surface = with_colors(surface, pixel);
#if AMBIENT_OCCLUSION
  surface.occlusion = min(surface.occlusion, ambient_visibility(pixel, depth));
#endif
  color = vec4(shade(surface, of_first_sun, make_brdf(surface), indirect, vec3(1.0)), 1.0);
#if TO_DISPLAY
  color.rgb = encode_for_display(tone_map(color.rgb));
#endif
}
