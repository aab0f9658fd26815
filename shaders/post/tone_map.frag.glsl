// Turns the radiance buffer into a picture, over the plain background.

#include "common/frame.glsl"
#include "post/display.glsl"

layout(binding = unit_source) uniform sampler2D radiance_buffer;  // Premultiplied by coverage, not filtered.
layout(binding = unit_second_source) uniform sampler2D bloom;
layout(binding = unit_exposure) uniform sampler2D metered_exposure;  // One texel.
uniform float bloom_strength;

layout(location = 0) noperspective in vec2 screen_uv;
layout(location = 0) out vec4 color;

void main() {
  vec4 scene = textureLod(radiance_buffer, screen_uv, 0.0);
#if METERED
  scene.rgb *= texelFetch(metered_exposure, ivec2(0), 0).x;
#endif
  float coverage = coverage_to_hold(scene);
  vec3 radiance = scene.rgb / max(coverage, 1e-6);
#if BLOOM
  radiance += bloom_strength * textureLod(bloom, screen_uv, 0.0).rgb;
#endif
  vec4 blended = min(vec4(tone_map(radiance), 1.0) * coverage + frame.background * (1.0 - scene.a), 1.0);
  color = vec4(encode_for_display(blended.rgb / blended.a), 1.0) * blended.a;
  if (coverage == 0.0) color = frame.background_srgb;
}
