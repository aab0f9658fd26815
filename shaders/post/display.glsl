// From radiance to the values that the screen gets.

#include "common/color.glsl"
#include "common/noise.glsl"

// Khronos PBR Neutral, by its specification of 2024.
vec3 neutral_tone(vec3 color) {
  const float knee = 0.76;
  float lowest = min_of(color);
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

// Sobotka's AgX, 2022: primaries drawn inwards, 16.5 stops around middle grey, and a sigmoid that gives
// the signal for a display with a gamma of 2.2.
vec3 agx_tone(vec3 color) {
  const mat3 inset = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
  vec3 stops = clamp(log2(max(inset * color, 1e-9) / 0.18), -10.0, 6.5);
  // Through (0, 0.5) with a slope of 2 over the whole range. Each half is scaled to reach its end.
  bvec3 bright = greaterThan(stops, vec3(0.0));
  vec3 power = mix(vec3(3.0), vec3(3.25), bright);
  vec3 limit = mix(vec3(0.51228), vec3(0.54146), bright);
  vec3 line = stops * (2.0 / 16.5);
  vec3 signal = 0.5 + line * pow(1.0 + pow(abs(line) / limit + 1e-9, power), -1.0 / power);
  return pow(max(inverse(inset) * signal, 1e-9), vec3(2.2));
}

vec3 tone_map(vec3 radiance) {
#if NEUTRAL_TONE
  radiance = neutral_tone(radiance);
#elif ACES_TONE
  radiance = aces_tone(radiance);
#elif AGX_TONE
  radiance = agx_tone(radiance);
#elif REINHARD_TONE
  radiance /= 1.0 + max_of(radiance);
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
