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
