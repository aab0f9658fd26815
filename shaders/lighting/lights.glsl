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

Visibility shadow_of_sun(Sun sun, Surface surface) {
  if (!surface.receives_shadows || !takes_light(surface, -sun.direction)) return Visibility(1.0);
  return sun_visibility(sun, lit_side(surface, -sun.direction));
}

// Callers ask for this before they make a Brdf, so that the two never hold registers at the same time.
Visibility shadow_of_first_sun(Surface surface) {
  return FIRST_SUN_CASTS != 0 ? shadow_of_sun(first_sun(), surface) : Visibility(1.0);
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

// These two sum entries [next, end) of cluster_words.
vec3 add_plain_lamps(vec3 sum, int next, int end, Surface surface, Brdf brdf) {
  if (next >= end) return sum;
  do {
    Lamp lamp = load_lamp(int(texelFetch(cluster_words, next++).x));
    vec3 to_light;
    float falloff = lamp_falloff(lamp, surface.position, to_light);
    if (falloff > 0.0) sum += lamp.intensity * falloff * reflected(brdf, to_light);
  } while (next < end);
  return sum;
}

vec3 add_casting_lamps(vec3 sum, int next, int end, Surface surface, Brdf brdf) {
  if (next >= end) return sum;
  do {
    // Some of a cluster's lamps miss any one pixel. Skipping them in a loop of their own lets
    // neighbouring pixels do the costly part in step, each with its own lamp.
    int index;
    Lamp lamp;
    vec3 to_light;
    float falloff;
    do {
      index = int(texelFetch(cluster_words, next++).x);
      lamp = load_lamp(index);
      falloff = lamp_falloff(lamp, surface.position, to_light);
    } while ((falloff == 0.0 || !takes_light(surface, to_light)) && next < end);

    vec3 light = lamp.intensity * falloff * reflected(brdf, to_light);
    LampShadow shadow = load_lamp_shadow(index);
    if (surface.receives_shadows && falloff > 0.0 && shadow.depth_scale > 0.0)
      light *= lamp_visibility(lamp, shadow, lit_side(surface, to_light), to_light);
    sum += light;
  } while (next < end);
  return sum;
}

vec3 direct_light(Surface surface, Brdf brdf, Visibility of_first_sun) {
  vec3 sum = vec3(0.0);
#if FIRST_SUN
  sum += of_first_sun * first_sun().illuminance * reflected(brdf, -first_sun().direction);
#endif
#if MORE_SUNS
  int index = 1;
  do {
    Sun sun = load_sun(index);
    vec3 light = sun.illuminance * reflected(brdf, -sun.direction);
    sum += MORE_SUNS_CAST != 0 ? light * shadow_of_sun(sun, surface) : light;
  } while (++index < frame.sun_count);
#endif
#if PLAIN_LAMPS || CASTING_LAMPS
  ivec3 lists = lamps_around(gl_FragCoord.xy, surface.position);
#endif
#if PLAIN_LAMPS
  sum = add_plain_lamps(sum, lists.y, lists.z, surface, brdf);
#endif
#if CASTING_LAMPS
  sum = add_casting_lamps(sum, lists.x, lists.y, surface, brdf);
#endif
  return sum * (1.0 / pi);
}
