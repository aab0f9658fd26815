// Sums the light that suns and lamps give a surface.

#include "lighting/brdf.glsl"
#include "lighting/light_data.glsl"
#include "shadow/lookup.glsl"

bool takes_light(Surface surface, vec3 to_light) {
  return TRANSMISSION + DIFFUSE_TRANSMISSION + CLEARCOAT > 0 || dot(surface.normal, to_light) > 0.0;
}

// Where a light's shadow is looked up. One that shines through is met on the far side.
Surface lit_side(Surface surface, vec3 to_light) {
#if BACK_LIT
  if (dot(surface.normal, to_light) < 0.0) {
    surface.normal = -surface.normal;
    surface.face_normal = -surface.face_normal;
    if (VOLUME != 0) surface.position += to_light * surface.layers.thickness;
  }
#endif
  return surface;
}

vec3 light_from_sun(Sun sun, bool may_cast, Surface surface, Brdf brdf) {
  vec3 light = sun.illuminance * reflected(brdf, -sun.direction);
  if (may_cast && surface.receives_shadows && takes_light(surface, -sun.direction)) {
    light *= sun_visibility(sun, lit_side(surface, -sun.direction));
  }
  return light;
}

// Lux per candela: the inverse square, faded out by range and cone as KHR_lights_punctual suggests.
float lamp_falloff(Lamp lamp, vec3 position, out vec3 to_light) {
  vec3 offset = lamp.position - position;
  float distance_squared = max(dot(offset, offset), 1e-20);
  float inverse_distance = inversesqrt(distance_squared);
  to_light = offset * inverse_distance;
  float reach = distance_squared * lamp.inverse_range_squared;
  float fade = max(1.0 - reach * reach, 0.0);
#if SPOT_LIGHTS
  fade *= clamp(lamp.cone.y - dot(to_light, lamp.direction) * lamp.cone.x, 0.0, 1.0);
#endif
  return (fade * inverse_distance) * (fade * inverse_distance);
}

// Sums entries [next, end) of tile_lamps.
vec3 light_from_lamps(int next, int end, bool casting, Surface surface, Brdf brdf) {
  vec3 sum = vec3(0.0);
  if (next >= end) return sum;
  do {
    // Most of a tile's lamps miss any one pixel. Skipping them in a loop of their own lets
    // neighbouring pixels do the costly part in step, each with its own lamp.
    int index;
    vec3 to_light;
    float falloff;
    do {
      index = int(texelFetch(tile_lamps, next++).x);
      falloff = lamp_falloff(load_lamp(index), surface.position, to_light);
    } while ((falloff == 0.0 || !takes_light(surface, to_light)) && next < end);

    Lamp lamp = load_lamp(index);
    if (casting && surface.receives_shadows && falloff > 0.0) {
      LampShadow shadow = load_lamp_shadow(index);
      // The budget may have left it without maps.
      if (shadow.depth_scale > 0.0) {
        lamp.intensity *= lamp_visibility(lamp, shadow, lit_side(surface, to_light), to_light);
      }
    }
    sum += lamp.intensity * falloff * reflected(brdf, to_light);
  } while (next < end);
  return sum;
}

ivec3 tile_range() {
  ivec2 tile = ivec2(gl_FragCoord.xy) >> tile_shift;
  return ivec3(texelFetch(tile_ranges, tile.y * frame.tiles_across + tile.x));
}

vec3 direct_light(Surface surface, Brdf brdf) {
  vec3 sum = vec3(0.0);
#if FIRST_SUN
  sum += light_from_sun(first_sun(), FIRST_SUN_CASTS != 0, surface, brdf);
#endif
#if MORE_SUNS
  int sun = 1;
  do {
    sum += light_from_sun(load_sun(sun), MORE_SUNS_CAST != 0, surface, brdf);
  } while (++sun < frame.sun_count);
#endif
#if PLAIN_LAMPS || CASTING_LAMPS
  ivec3 range = tile_range();
#endif
#if PLAIN_LAMPS
  sum += light_from_lamps(range.x, range.y, false, surface, brdf);
#endif
#if CASTING_LAMPS
  sum += light_from_lamps(range.y, range.z, true, surface, brdf);
#endif
  return sum;
}
