// glTF's material extensions, evaluated at a fragment. Mirrors material_layers.cpp.

#include "surface/layers.glsl"
#include "surface/tangents.glsl"

#if LAYERED
layout(location = uniform_ior) uniform float material_ior;
layout(location = uniform_specular) uniform vec4 material_specular;        // Colour, weight.
layout(location = uniform_clearcoat) uniform vec3 material_clearcoat;      // Weight, roughness, normal scale.
layout(location = uniform_sheen) uniform vec4 material_sheen;              // Colour, roughness.
layout(location = uniform_iridescence) uniform vec4 material_iridescence;  // Weight, index, thinnest, thickest.
layout(location = uniform_anisotropy) uniform vec3 material_anisotropy;    // Strength, cosine, sine.
layout(location = uniform_transmission) uniform vec4 material_transmission;  // Weight, thickness, dispersion, bulk.
layout(location = uniform_attenuation) uniform vec4 material_attenuation;    // Colour, distance.
layout(location = uniform_diffuse_transmission) uniform vec4 material_diffuse_transmission;  // Colour, weight.

// `normal` is the mesh's own, before any normal map.
gnomon_Layers material_layers(vec3 normal) {
  gnomon_Layers layers = gnomon_Layers(
      material_ior, material_specular.a, material_specular.rgb, material_clearcoat.x, material_clearcoat.y,
      normal, material_sheen.rgb, material_sheen.a, material_iridescence.x, material_iridescence.y,
      material_iridescence.w, material_anisotropy.x, vec3(0.0), material_transmission.x,
      material_transmission.y, material_attenuation.rgb, material_attenuation.a, material_transmission.z,
      material_diffuse_transmission.a, material_diffuse_transmission.rgb);
#if SPECULAR_MAP
  layers.specular *= SAMPLE_MAP(SPECULAR_MAP_INDEX).a;
#endif
#if SPECULAR_COLOR_MAP
  layers.specular_color *= SAMPLE_MAP(SPECULAR_COLOR_MAP_INDEX).rgb;
#endif
#if CLEARCOAT_MAP
  layers.clearcoat *= SAMPLE_MAP(CLEARCOAT_MAP_INDEX).r;
#endif
#if CLEARCOAT_ROUGHNESS_MAP
  layers.clearcoat_roughness *= SAMPLE_MAP(CLEARCOAT_ROUGHNESS_MAP_INDEX).g;
#endif
#if CLEARCOAT_NORMAL_MAP
  layers.clearcoat_normal = mapped_normal(normal, MAP_UV(CLEARCOAT_NORMAL_MAP_INDEX),
                                          SAMPLE_MAP(CLEARCOAT_NORMAL_MAP_INDEX).rgb, material_clearcoat.z);
#endif
#if SHEEN_MAP
  layers.sheen *= SAMPLE_MAP(SHEEN_MAP_INDEX).rgb;
#endif
#if SHEEN_ROUGHNESS_MAP
  layers.sheen_roughness *= SAMPLE_MAP(SHEEN_ROUGHNESS_MAP_INDEX).a;
#endif
#if IRIDESCENCE_MAP
  layers.iridescence *= SAMPLE_MAP(IRIDESCENCE_MAP_INDEX).r;
#endif
#if IRIDESCENCE_THICKNESS_MAP
  layers.iridescence_thickness =
      mix(material_iridescence.z, material_iridescence.w, SAMPLE_MAP(IRIDESCENCE_THICKNESS_MAP_INDEX).g);
#endif
#if ANISOTROPY
  vec2 direction = material_anisotropy.yz;
  vec2 uv = v_uvs.xy;
#if ANISOTROPY_MAP
  vec3 grain = SAMPLE_MAP(ANISOTROPY_MAP_INDEX).rgb;
  direction = turned(grain.xy * 2.0 - 1.0, direction);
  layers.anisotropy *= grain.b;
  uv = MAP_UV(ANISOTROPY_MAP_INDEX);
#endif
  layers.anisotropy_direction = tangent_frame(normal, uv) * vec3(direction, 0.0);
#endif
#if TRANSMISSION_MAP
  layers.transmission *= SAMPLE_MAP(TRANSMISSION_MAP_INDEX).r;
#endif
#if VOLUME
  layers.thickness *= v_scale;
#endif
#if THICKNESS_MAP
  layers.thickness *= SAMPLE_MAP(THICKNESS_MAP_INDEX).g;
#endif
#if DIFFUSE_TRANSMISSION_MAP
  layers.diffuse_transmission *= SAMPLE_MAP(DIFFUSE_TRANSMISSION_MAP_INDEX).a;
#endif
#if DIFFUSE_TRANSMISSION_COLOR_MAP
  layers.diffuse_transmission_color *= SAMPLE_MAP(DIFFUSE_TRANSMISSION_COLOR_MAP_INDEX).rgb;
#endif
  return layers;
}

// The far side of a volume is not known. One that is curved, and whose thickness is a good share of its
// length, is taken for a ball.
float volume_roundness(vec3 normal, float thickness) {
  float curvature = length(fwidth(normal)) / max(length(fwidth(v_position)), 1e-20);
  return material_transmission.w * smoothstep(0.05, 0.3, curvature * thickness);
}

// After a custom shader has had its way.
void clamp_layers(inout gnomon_Layers layers, vec3 normal) {
  layers.ior = max(layers.ior, 0.0);
  layers.specular = clamp(layers.specular, 0.0, 1.0);
  layers.specular_color = max(layers.specular_color, 0.0);
  layers.clearcoat = clamp(layers.clearcoat, 0.0, 1.0);
  layers.clearcoat_roughness = clamp(layers.clearcoat_roughness, 0.0, 1.0);
  layers.clearcoat_normal = normalize_or(layers.clearcoat_normal, normal);
  layers.sheen = clamp(layers.sheen, 0.0, 1.0);
  layers.sheen_roughness = clamp(layers.sheen_roughness, 0.0, 1.0);
  layers.iridescence = clamp(layers.iridescence, 0.0, 1.0);
  layers.iridescence_ior = max(layers.iridescence_ior, 1.0);
  layers.iridescence_thickness = max(layers.iridescence_thickness, 0.0);
  layers.anisotropy = clamp(layers.anisotropy, 0.0, 1.0);
  layers.transmission = clamp(layers.transmission, 0.0, 1.0);
  layers.thickness = max(layers.thickness, 0.0);
  layers.attenuation_color = clamp(layers.attenuation_color, 0.0, 1.0);
  layers.attenuation_distance = max(layers.attenuation_distance, 1e-20);
  layers.dispersion = max(layers.dispersion, 0.0);
  layers.diffuse_transmission = clamp(layers.diffuse_transmission, 0.0, 1.0);
  layers.diffuse_transmission_color = clamp(layers.diffuse_transmission_color, 0.0, 1.0);
}
#endif
