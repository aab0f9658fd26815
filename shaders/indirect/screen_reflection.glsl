// Follows a mirrored ray through the depth buffer, after McGuire and Mara, "Efficient GPU Screen-Space
// Ray Tracing", 2014.

#include "lighting/environment.glsl"
#include "surface/backdrop.glsl"
#include "surface/surface.glsl"

#if REFLECTIONS && defined(HAS_BACKDROP)
const int reflection_steps = 56;

// It grows towards the eye, and is linear across the screen.
float nearness_at(float depth) { return frame.perspective > 0.0 ? 1.0 / depth : -depth; }
float depth_of_nearness(float nearness) { return frame.perspective > 0.0 ? 1.0 / nearness : -nearness; }

// The radiance that the ray finds, premultiplied by how far the screen can be trusted. `spread` is the
// width of its cone, and `phase`, from 0 to 1, shifts its steps. `open` is the share of the sky that the
// probes have in about that direction.
vec4 screen_reflection(Surface surface, vec3 direction, float roughness, float spread, float phase, float open) {
  float pixel = frame.pixel_size * spread_at(dot(surface.position, frame.forward));
  vec3 origin = surface.position + surface.face_normal * (pixel + frame.depth_error);
  float depth = dot(origin, frame.forward);
  float advance = dot(direction, frame.forward);
  float reach = frame.perspective > 0.0 ? depth / max(-advance / 0.95, 1e-3) : 2.0 * length(frame.right + frame.up) + frame.scene_depth;
  vec3 from = vec3(pixel_showing(origin), nearness_at(depth));
  vec3 way = vec3(pixel_showing(origin + direction * reach), nearness_at(depth + advance * reach)) - from;
  vec2 size = 2.0 / frame.pixel_to_ndc;
  vec2 exits = mix(from.xy, size - from.xy, greaterThan(way.xy, vec2(0.0))) / max(abs(way.xy), 1e-6);
  float end = min(min(exits.x, exits.y), 1.0);
  float first = min(1.5 / max(length(way.xy), 1e-6), end);

  int taken = 0;
  float clear = 0.0;  // How far along it was last in front of the picture.
  bool was_clear = true;
  bool over_sky = false;
  bool was_hidden = false;  // Then it may have met something that the picture does not show.
  vec3 hit = from;
  bool found = false;
  do {
    float along;
    bool crossed;
    do {
      float share = (float(taken++) + phase) / float(reflection_steps);
      along = mix(first, end, share * (0.3 + 0.7 * share));
      vec3 at = from + way * along;
      float z = backdrop_z_at(at.xy);
      bool is_clear = z == 0.0 || at.z >= nearness_at(depth_from_z(z));
      crossed = was_clear && !is_clear;
      was_clear = is_clear;
      if (is_clear) {
        clear = along;
        over_sky = z == 0.0 && !was_hidden;
      }
    } while (!crossed && taken < reflection_steps);

    vec2 span = vec2(clear, along);
    for (int i = 0; i < 7; ++i) {
      float middle = 0.5 * (span.x + span.y);
      vec3 at = from + way * middle;
      float z = backdrop_z_at(at.xy);
      span = z == 0.0 || at.z >= nearness_at(depth_from_z(z)) ? vec2(middle, span.y) : vec2(span.x, middle);
    }
    // Either it has met the surface there, or it passes behind.
    hit = from + way * span.y;
    float ray_depth = depth_of_nearness(hit.z);
    float thickness = 2.0 * abs(ray_depth - depth_of_nearness(from.z + way.z * span.x)) +
                      0.02 * spread_at(ray_depth) * length(frame.up);
    found = crossed && ray_depth - depth_from_z(backdrop_z_at(hit.xy)) < thickness;
    was_hidden = true;
  } while (!found && taken < reflection_steps);

  vec3 sky = environment_radiance(direction, roughness) * frame.ambient;
  // A ray that was last seen against the sky has left, as through a window, unless the screen ended first.
  float has_left = was_clear ? float(end == 1.0 && advance > 0.0) : smoothstep(0.01, 0.1, open);
  if (!found) return over_sky ? has_left * vec4(sky, 1.0) : vec4(0.0);
  vec4 seen = textureLod(backdrop, hit.xy / size, log2(max(spread * distance(hit.xy, from.xy), 1.0)));
  vec2 margin = min(hit.xy, size - hit.xy) / size.y;
  return vec4(seen.rgb + sky * (1.0 - seen.a), 1.0) * smoothstep(0.0, 0.06, min(margin.x, margin.y));
}
#endif
