// What is seen through glass: the picture so far, looked up where the refracted ray leaves the volume.

#include "common/noise.glsl"
#include "lighting/brdf.glsl"
#include "surface/backdrop.glsl"

#if TRANSMISSION
// `pixel`, unless a lookup there would take in something that stands in front of the glass.
vec2 unless_in_front(vec2 pixel) {
  vec4 z = textureGather(backdrop_z, 0.5 * pixel * frame.pixel_to_ndc);
  return any(greaterThan(z, vec4(gl_FragCoord.z))) ? gl_FragCoord.xy : pixel;
}

vec2 exit_pixel(Surface surface, Brdf brdf, float ior) {
#if VOLUME
  vec3 ray = refract(-brdf.to_eye, brdf.normal, surface.layers.ior == 0.0 ? 0.0 : 1.0 / max(ior, 1e-3));
  // In a ball, the ray follows a chord, bends as much again, and turns the picture over.
  vec3 beyond_ball = ray * -dot(ray, brdf.normal) + 0.5 * reflect(brdf.to_eye, ray);
  vec3 way = mix(ray, beyond_ball, surface.roundness) * surface.layers.thickness;
  vec2 shift = pixel_showing(surface.position + way) - pixel_showing(surface.position);
  return unless_in_front(clamp(gl_FragCoord.xy + shift, vec2(0.0), 2.0 / frame.pixel_to_ndc));
#else
  return gl_FragCoord.xy;
#endif
}

// In pixels. Frosted glass blurs what is far behind it more than what is close.
float blur_radius(Surface surface, Brdf brdf, vec2 pixel) {
  float depth = dot(surface.position, frame.forward);
  float picture_height = 2.0 / frame.pixel_to_ndc.y;
  float widest = frame.perspective > 0.0 ? 1.0 / frame.pixel_size : picture_height;
  float slope = min(1.5 * brdf.transmitted_alpha, 1.0);
  vec2 direction = vec2(1.0, 0.0);
  vec2 sum = vec2(0.0);
  for (int i = 0; i < 6; ++i, direction = turned(direction, golden_turn)) {
    float z = backdrop_z_at(pixel + direction * (0.01 * float(i) * slope * widest));
    float behind = depth_from_z(max(z, 1e-6 * gl_FragCoord.z));
    float gap = (behind - depth) / (frame.pixel_size * spread_at(behind));
    if (z <= gl_FragCoord.z) sum += vec2(z == 0.0 ? widest : min(gap, widest), 1.0);
  }
  return slope * sum.x / max(sum.y, 1.0);
}

vec4 blurred_backdrop(vec2 pixel, float radius) {
  const int taps = 12;
  vec2 texel = 0.5 * frame.pixel_to_ndc;
  if (radius < 0.25) return textureLod(backdrop, pixel * texel, 0.0);
  float level = log2(max(0.8 * radius, 1.0));
  vec2 direction = vec2(1.0, 0.0);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < taps; ++i, direction = turned(direction, golden_turn)) {
    float share = (float(i) + 0.5) / float(taps);
    // GGX's slopes have this distribution.
    sum += textureLod(backdrop, (pixel + direction * (radius * sqrt(share / (1.2 - share)))) * texel, level);
  }
  return sum / float(taps);
}

// Premultiplied by coverage. The plain background is not radiance, so the glass stays open to it as far
// as its darkest channel allows.
vec4 refracted_light(Surface surface, Brdf brdf) {
  float ior = surface.layers.ior;
  vec2 pixel = exit_pixel(surface, brdf, ior);
  float radius = blur_radius(surface, brdf, pixel);
  vec4 behind = blurred_backdrop(pixel, radius);
#if DISPERSION
  // KHR_materials_dispersion: 20 over the Abbe number, which spans red to blue.
  float half_spread = (ior - 1.0) * 0.025 * surface.layers.dispersion;
  vec4 red = blurred_backdrop(exit_pixel(surface, brdf, ior - half_spread), radius);
  vec4 blue = blurred_backdrop(exit_pixel(surface, brdf, ior + half_spread), radius);
  vec3 open = 1.0 - vec3(red.a, behind.a, blue.a);
  behind.rb = vec2(red.r, blue.b);
#else
  vec3 open = vec3(1.0 - behind.a);
#endif
  open *= brdf.transmitted;
  return vec4(brdf.transmitted * behind.rgb + (open - min_of(open)) * frame.background.rgb, 1.0 - min_of(open));
}
#endif
