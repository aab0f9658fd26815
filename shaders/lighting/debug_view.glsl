// The pictures of View in settings.hpp, other than the lit one.

#include "common/color.glsl"
#include "indirect/probes.glsl"
#include "lighting/lights.glsl"

const int albedo_view = 1;
const int normal_view = 2;
const int depth_view = 3;
const int cascades_view = 4;
const int indirect_view = 6;
const int probes_view = 7;

// As cascade_colors in shadow_inspection.hpp.
const uint cascade_colors[8] = {0xFF5A52u, 0x62D96Bu, 0x5A96FFu, 0xFFD84Au,
                                0xE069E8u, 0x4FE0DCu, 0xFF9A3Du, 0xB9A5FFu};

vec3 tinted_by_cascade(Surface surface, vec3 lit) {
#if FIRST_SUN_CASTS
  Sun sun = first_sun();
  int cascade = cascade_at(sun, cascade_depth(surface.position));
  if (sun.first_map + texels_per_shadow_map * cascade < sun.end_of_maps) {
    vec3 tint = linear_from_srgb(unpackUnorm4x8(cascade_colors[cascade]).bgr);
    return tint * (0.03 + 1.3 * luminance(lit));
  }
#endif
  return lit;
}

vec3 light_count_color(vec3 position) {
  int count = frame.sun_count;
#if PLAIN_LAMPS || CASTING_LAMPS
  ivec3 range = lamps_around(gl_FragCoord.xy, position);
  count += range.z - range.x;
#endif
  float heat = 3.0 * min(log2(float(count)) / 5.0, 1.0);
  vec3 color = clamp(vec3(heat - 1.0, 1.5 - abs(heat - 1.5), 1.0 - heat), 0.1, 1.0);
  return count == 0 ? vec3(0.05) : color;
}

vec3 marked_by_probes(Surface surface, vec3 lit) {
#if INDIRECT
  vec2 marker = probe_marker(surface);
  vec3 tint = linear_from_srgb(unpackUnorm4x8(cascade_colors[int(marker.x) & 7]).bgr);
  return mix(tint * (0.03 + 1.3 * luminance(lit)), vec3(1.0), marker.y);
#else
  return lit;
#endif
}

vec3 debug_color(Surface surface, vec3 lit, vec3 ambient) {
  if (frame.view == indirect_view) return surface.unlit ? vec3(0.0) : min(ambient, 6e4);
  if (frame.view == probes_view) return surface.unlit ? lit : marked_by_probes(surface, lit);
  if (frame.view == albedo_view) return surface.albedo;
  if (frame.view == normal_view) return linear_from_srgb(surface.normal * 0.5 + 0.5);
  if (frame.view == cascades_view) return tinted_by_cascade(surface, lit);
  if (frame.view == depth_view) {
    float depth = dot(surface.position, frame.forward);
    return linear_from_srgb(vec3(clamp(1.0 - depth / frame.scene_depth, 0.0, 1.0)));
  }
  float facing = 0.7 + 0.3 * dot(surface.normal, towards_eye(surface.position));
  return linear_from_srgb(light_count_color(surface.position) * facing);
}
