// The table of the lamps in view, which are point and spot lights. Mirrors light_clusters.cpp.

layout(binding = unit_lamp_texels) uniform samplerBuffer lamp_texels;

struct Lamp {
  vec3 position;
  float inverse_range_squared;
  vec3 intensity;
  vec3 direction;
  vec2 cone;  // The scale and offset that take the cosine from the axis to 0..1.
};

// A lamp is known by its first texel.
Lamp load_lamp(int lamp) {
  vec4 a = texelFetch(lamp_texels, lamp), b = texelFetch(lamp_texels, lamp + 1), c = texelFetch(lamp_texels, lamp + 2);
  return Lamp(a.xyz, a.w, b.xyz, c.xyz, vec2(b.w, c.w));
}
