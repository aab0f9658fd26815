// From radiance to the values that the screen gets.

#include "common/color.glsl"
#include "common/noise.glsl"

// Khronos PBR Neutral, by its specification of 2024.
vec3 neutral_tone(vec3 color) {
  const float knee = 0.76;
  float lowest = min(color.r, min(color.g, color.b));
  color -= lowest < 0.08 ? lowest - 6.25 * lowest * lowest : 0.04;
  float peak = max(max(color.r, color.g), max(color.b, knee));
  float new_peak = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
  float saturation = 1.0 / (0.15 * (peak - new_peak) + 1.0);
  return mix(vec3(new_peak), color * (new_peak / peak), saturation);
}

// Narkowicz's fit, from "ACES Filmic Tone Mapping Curve", 2016.
vec3 aces_tone(vec3 color) {
  color *= 0.6;
  return color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14);
}

vec3 tone_map(vec3 radiance) {
#if NEUTRAL_TONE
  radiance = neutral_tone(radiance);
#elif ACES_TONE
  radiance = aces_tone(radiance);
#elif REINHARD_TONE
  radiance /= 1.0 + max(radiance.r, max(radiance.g, radiance.b));
#endif
  return clamp(radiance, 0.0, 1.0);
}

vec3 encode_for_display(vec3 linear) {
  vec3 srgb = srgb_from_linear(linear);
#if DITHER
  // Just under one step wide, so that a value that lies on a step stays there.
  srgb += (interleaved_gradient_noise(gl_FragCoord.xy) - 0.5) * (0.96 / 255.0);
#endif
  return srgb;
}
