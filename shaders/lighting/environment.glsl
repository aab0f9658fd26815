// The light from all around: the built-in sky, or a panorama.

#include "common/frame.glsl"
#include "common/noise.glsl"

#if PANORAMA

// The levels are filtered for evenly rising roughness, and the last is also the irradiance over π.
layout(binding = unit_panorama) uniform samplerCube panorama;

vec3 environment_radiance(vec3 direction, float roughness) {
  direction.xz = turned(direction.xz, frame.panorama_turn);
  return textureLod(panorama, direction, float(environment_levels - 1) * roughness).rgb * frame.panorama_scale;
}

vec3 environment_irradiance(vec3 normal) { return environment_radiance(normal, 1.0); }

#else

vec3 environment_irradiance(vec3 normal) {
  return frame.sky_irradiance[0].rgb +
         normal.y * (frame.sky_irradiance[1].rgb + normal.y * frame.sky_irradiance[2].rgb);
}

// The irradiance in frame_block.cpp is the integral of this gradient.
vec3 environment_radiance(vec3 direction, float roughness) {
  float level = 1.0 - abs(direction.y);
  float level_4 = (level * level) * (level * level);
  vec3 sharp = direction.y > 0.0
                   ? mix(frame.zenith, frame.horizon, level * level * level)
                   : mix(frame.ground, frame.horizon, (level_4 * level_4) * (level_4 * level_4));
  return mix(sharp, environment_irradiance(direction), roughness * (2.0 - roughness));
}

#endif
