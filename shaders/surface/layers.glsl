// What glTF's material extensions add to a surface. Custom shaders share this type, and
// docs/shaders.md describes it.
struct gnomon_Layers {
  float ior;
  float specular;
  vec3 specular_color;
  float clearcoat;
  float clearcoat_roughness;
  vec3 clearcoat_normal;
  vec3 sheen;
  float sheen_roughness;
  float iridescence;
  float iridescence_ior;
  float iridescence_thickness;  // Nanometres.
  float anisotropy;
  vec3 anisotropy_direction;
  float transmission;
  float thickness;  // Metres.
  vec3 attenuation_color;
  float attenuation_distance;
  float dispersion;
  float diffuse_transmission;
  vec3 diffuse_transmission_color;
};
