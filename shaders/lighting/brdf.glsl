// glTF's reflection model: GGX with Schlick's Fresnel term, over Lambert.

#include "common/frame.glsl"
#include "surface/surface.glsl"

// What stays the same from one light to the next.
struct Brdf {
  vec3 normal;
  vec3 to_eye;
  float n_dot_v;
  vec3 diffuse;
  vec3 f0;
  float alpha;
};

Brdf make_brdf(Surface surface) {
  vec3 to_eye = towards_eye(surface.position);
  float roughness = max(surface.roughness, 0.05);  // A point light's highlight needs some size.
  return Brdf(surface.normal, to_eye, dot(surface.normal, to_eye),
              surface.albedo * (1.0 - surface.metallic),
              mix(vec3(0.04), surface.albedo, surface.metallic), roughness * roughness);
}

// The radiance towards the eye for one lux from `to_light`, measured square to it.
vec3 reflected(Brdf brdf, vec3 to_light) {
  float n_dot_l = max(dot(brdf.normal, to_light), 0.0);
  float one_plus_l_dot_v = max(1.0 + dot(to_light, brdf.to_eye), 1e-6);
  float half_scale = inversesqrt(2.0 * one_plus_l_dot_v);
  float n_dot_h = clamp((n_dot_l + brdf.n_dot_v) * half_scale, 0.0, 1.0);
  float grazing = 1.0 - one_plus_l_dot_v * half_scale;
  grazing *= (grazing * grazing) * (grazing * grazing);

  // The masking term is Hammon's, from "PBR Diffuse Lighting for GGX+Smith Microsurfaces", 2017.
  float alpha_squared = brdf.alpha * brdf.alpha;
  float lobe = n_dot_h * n_dot_h * (alpha_squared - 1.0) + 1.0;
  float n_dot_v = max(abs(brdf.n_dot_v), 1e-3);
  float masking = mix(2.0 * n_dot_l * n_dot_v, n_dot_l + n_dot_v, brdf.alpha);
  float specular = 0.5 * alpha_squared / (lobe * lobe * masking);

  vec3 fresnel = brdf.f0 + (1.0 - brdf.f0) * grazing;
  return (brdf.diffuse * (0.96 - 0.96 * grazing) + fresnel * specular) * (n_dot_l / pi);
}

// The share of an even environment that the specular lobe reflects. Karis, "Physically Based
// Shading on Mobile", 2014.
vec3 specular_albedo(Brdf brdf, float roughness) {
  vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
  float edge = min(fit.x * fit.x, exp2(-9.28 * max(brdf.n_dot_v, 0.0))) * fit.x + fit.y;
  return max(brdf.f0 * (fit.z - 1.04 * edge) + (fit.w + 1.04 * edge), 0.0);
}
