#include "surface/layers.glsl"

// All that lighting needs to know about a visible point, whichever pipeline found it.
struct Surface {
  vec3 position;
  vec3 normal;
  vec3 face_normal;  // Of the triangle itself, on the camera's side. Shadow bias needs it.
  vec3 albedo;
  float alpha;
  float metallic;
  float roughness;
  float occlusion;
  vec3 emission;
  bool unlit;
  bool receives_shadows;
  gnomon_Layers layers;  // Only read where a feature says so, as are the next.
  float roundness;       // Of a volume: 0 for a slab, and 1 for a ball.
  float frosting;        // The roughness before anti-aliasing, which would blur clear glass.
};

// The share of light that crosses the volume, by Beer and Lambert's law.
vec3 volume_transmittance(gnomon_Layers layers) {
  return pow(clamp(layers.attenuation_color, 1e-6, 1.0), vec3(layers.thickness / layers.attenuation_distance));
}

// What one face of a translucent caster lets through into its shadow. It is never 0, so that it can be
// divided out again.
vec3 shadow_transmittance(Surface surface) {
  vec3 passed = vec3(0.0);
#if TRANSMISSION
  passed = surface.albedo;
  if (VOLUME != 0) passed = sqrt(passed * volume_transmittance(surface.layers));  // Light crosses two faces.
  float step_in = (surface.layers.ior - 1.0) / (surface.layers.ior + 1.0);
  float entering = 1.0 - step_in * step_in;
  // Rough glass scatters some away.
  passed *= surface.layers.transmission * (1.0 - surface.metallic) * entering * entering * (1.0 - 0.3 * surface.frosting);
#else
  if (surface.alpha >= solid_alpha) return vec3(1.0);  // It is in the depth map.
#endif
  return max(mix(vec3(1.0), passed, surface.alpha), 1.0 / 256.0);
}
