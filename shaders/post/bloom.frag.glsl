// One step down or up the bloom pyramid. Bjørge, "Bandwidth-Efficient Rendering", 2015.

layout(binding = unit_source) uniform sampler2D source;
layout(binding = unit_exposure) uniform sampler2D metered_exposure;

layout(location = 0) noperspective in vec2 screen_uv;
layout(location = 0) out vec4 color;

vec3 tap(vec2 texels) {
  vec3 light = textureLod(source, screen_uv + texels / vec2(textureSize(source, 0)), 0.0).rgb;
#if BRIGHT_PARTS
#if METERED
  light *= texelFetch(metered_exposure, ivec2(0), 0).x;
#endif
  // Only what is above white glows, and one tiny highlight cannot flood the picture.
  float peak = max(max(light.r, light.g), max(light.b, 1.0));
  light *= min(peak - 1.0, 64.0) / peak;
#endif
  return light;
}

void main() {
  // Each tap is itself the mean of four texels.
  color = vec4(0.25 * (tap(vec2(-1.0, -1.0)) + tap(vec2(1.0, -1.0)) + tap(vec2(-1.0, 1.0)) +
                       tap(vec2(1.0, 1.0))), 1.0);
}
