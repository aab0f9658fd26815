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
};
