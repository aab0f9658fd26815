// glTF's reflection model. From the top: a clearcoat, sheen, and GGX over either metal or a
// dielectric, whose body scatters or transmits the light that enters it.

#include "common/color.glsl"
#include "common/frame.glsl"
#include "lighting/ggx.glsl"
#include "lighting/sheen.glsl"
#include "lighting/thin_film.glsl"
#include "surface/surface.glsl"

#define BACK_LIT (TRANSMISSION || DIFFUSE_TRANSMISSION)

// What stays the same from one light to the next. Each weight is what the layers above leave of it.
struct Brdf {
  vec3 normal;
  vec3 to_eye;
  float n_dot_v;
  float alpha;
  vec3 f0;  // With f90, it includes the light that is scattered more than once.
  vec3 f90;
  vec3 specular_albedo;
  vec3 diffuse;
  vec2 body_fresnel;  // The dielectric's f0 and f90, which keep a light out of the body.
  float body_share;   // What enters the body of an even environment.
  float emission;

  vec3 diffuse_behind;
  vec3 transmitted;  // Of what is seen through it.
  float transmitted_alpha;
  mat3 tangent_space;
  vec2 alphas;  // Along the tangent and the bitangent.
  vec3 sheen;
  float sheen_roughness;
  float clearcoat;
  vec3 clearcoat_normal;
  float clearcoat_alpha;
};

#if ANISOTROPY
void stretch_lobe(inout Brdf brdf, gnomon_Layers layers) {
  vec3 across = cross(brdf.normal, layers.anisotropy_direction);
  // A mesh without UVs has no direction, so the grain runs around Y.
  if (dot(across, across) < 1e-12) across = cross(brdf.normal, cross(vec3(1e-4, 1.0, 0.0), brdf.normal));
  across *= inversesqrt(max(dot(across, across), 1e-36));
  brdf.tangent_space = mat3(cross(across, brdf.normal), across, brdf.normal);
  brdf.alphas = vec2(mix(brdf.alpha, 1.0, layers.anisotropy * layers.anisotropy), brdf.alpha);
  brdf.alpha = 0.5 * (brdf.alphas.x + brdf.alphas.y);
}
#endif

#if SHEEN || CLEARCOAT
void add_top_layers(inout Brdf brdf, gnomon_Layers layers) {
  float left = 1.0;
#if CLEARCOAT
  brdf.clearcoat = layers.clearcoat;
  brdf.clearcoat_normal = layers.clearcoat_normal;
  brdf.clearcoat_alpha = alpha_of(layers.clearcoat_roughness);
  vec2 albedo = ggx_albedo(dot(brdf.clearcoat_normal, brdf.to_eye), brdf.clearcoat_alpha);
  left = 1.0 - brdf.clearcoat * mix(albedo.y, albedo.x, 0.04);
  brdf.emission = left;
#endif
#if SHEEN
  brdf.sheen = left * min(layers.sheen, 1.0);
  brdf.sheen_roughness = max(layers.sheen_roughness, least_sheen_roughness);
  left -= max_of(brdf.sheen) * sheen_albedo(clamp(brdf.n_dot_v, 0.0, 1.0), brdf.sheen_roughness);
#endif
  brdf.f0 *= left;
  brdf.f90 *= left;
  brdf.specular_albedo *= left;
  brdf.diffuse *= left;
  brdf.diffuse_behind *= left;
  brdf.transmitted *= left;
}
#endif

#if BACK_LIT
void let_light_through(inout Brdf brdf, Surface surface) {
  gnomon_Layers layers = surface.layers;
  vec3 crossing = VOLUME != 0 ? volume_transmittance(layers) : vec3(1.0);
  float clear = TRANSMISSION != 0 ? layers.transmission : 0.0;
  float cloudy = DIFFUSE_TRANSMISSION != 0 ? (1.0 - clear) * layers.diffuse_transmission : 0.0;
  brdf.transmitted = brdf.diffuse * crossing * (clear * brdf.body_share);
  brdf.diffuse_behind = min(layers.diffuse_transmission_color, 1.0) * crossing * (cloudy * (1.0 - surface.metallic));
  brdf.diffuse *= 1.0 - clear - cloudy;
  // Microfacets bend light only as far as the index differs from the air's.
  float bending = layers.ior == 0.0 ? 1.0 : min(2.0 * abs(layers.ior - 1.0), 1.0);
  brdf.transmitted_alpha = surface.frosting * surface.frosting * bending;
}
#endif

Brdf make_brdf(Surface surface) {
  Brdf brdf;
  brdf.normal = surface.normal;
  brdf.to_eye = towards_eye(surface.position);
  brdf.n_dot_v = dot(brdf.normal, brdf.to_eye);
  brdf.alpha = alpha_of(surface.roughness);
  brdf.diffuse = surface.albedo * (1.0 - surface.metallic);
  brdf.diffuse_behind = brdf.transmitted = vec3(0.0);
  brdf.emission = 1.0;
#if ANISOTROPY
  stretch_lobe(brdf, surface.layers);
#endif

#if LAYERED
  float step_in = (surface.layers.ior - 1.0) / (surface.layers.ior + 1.0);
  float weight = surface.layers.specular;
  vec3 tint = min(step_in * step_in * surface.layers.specular_color, 1.0);
#else
  const float weight = 1.0;
  const vec3 tint = vec3(0.04);
#endif
  vec2 albedo = ggx_albedo(brdf.n_dot_v, brdf.alpha);
  vec3 dielectric_f90 = weight * multiple_scattering(weight * tint, weight, albedo);
  vec3 dielectric_f0 = tint * dielectric_f90;
  vec3 metal_f90 = multiple_scattering(surface.albedo, 1.0, albedo);
  vec3 metal_f0 = surface.albedo * metal_f90;
  brdf.body_fresnel = weight * vec2(max_of(tint), 1.0);
#if IRIDESCENCE
  gnomon_Layers layers = surface.layers;
  float film = layers.iridescence_thickness > 0.0 ? layers.iridescence : 0.0;
  float cosine = clamp(brdf.n_dot_v, 0.0, 1.0);
  vec3 on_dielectric = thin_film_reflectance(cosine, layers.iridescence_ior, layers.iridescence_thickness, tint);
  vec3 on_metal = thin_film_reflectance(cosine, layers.iridescence_ior, layers.iridescence_thickness, surface.albedo);
  brdf.body_fresnel = mix(brdf.body_fresnel, vec2(max_of(on_dielectric)), film);
  on_dielectric *= multiple_scattering(on_dielectric, 1.0, albedo);
  on_metal *= multiple_scattering(on_metal, 1.0, albedo);
  dielectric_f0 = mix(dielectric_f0, on_dielectric, film);
  dielectric_f90 = mix(dielectric_f90, on_dielectric, film);
  metal_f0 = mix(metal_f0, on_metal, film);
  metal_f90 = mix(metal_f90, on_metal, film);
#endif
  brdf.f0 = mix(dielectric_f0, metal_f0, surface.metallic);
  brdf.f90 = mix(dielectric_f90, metal_f90, surface.metallic);
  brdf.specular_albedo = brdf.f0 * (albedo.x - albedo.y) + brdf.f90 * albedo.y;
  brdf.body_share = max(1.0 - max_of(dielectric_f0 * (albedo.x - albedo.y) + dielectric_f90 * albedo.y), 0.0);

#if BACK_LIT
  let_light_through(brdf, surface);
#endif
#if SHEEN || CLEARCOAT
  add_top_layers(brdf, surface.layers);
#endif
  return brdf;
}

// π times the radiance towards the eye for one lux from `to_light`, measured square to it.
vec3 reflected(Brdf brdf, vec3 to_light) {
  float n_dot_l = max(dot(brdf.normal, to_light), 0.0);
  float one_plus_l_dot_v = max(1.0 + dot(to_light, brdf.to_eye), 1e-6);
  float half_scale = inversesqrt(2.0 * one_plus_l_dot_v);
  float grazing = schlick_weight(one_plus_l_dot_v * half_scale);
#if ANISOTROPY
  float lobe = anisotropic_ggx(to_light * brdf.tangent_space, brdf.to_eye * brdf.tangent_space, brdf.alphas);
#else
  float lobe = ggx(n_dot_l, brdf.n_dot_v, half_scale, brdf.alpha);
#endif
  vec3 light = brdf.diffuse * (1.0 - mix(brdf.body_fresnel.x, brdf.body_fresnel.y, grazing)) +
               mix(brdf.f0, brdf.f90, grazing) * lobe;
#if SHEEN
  light += brdf.sheen * sheen_lobe(min(n_dot_l, 1.0), clamp(brdf.n_dot_v, 0.0, 1.0),
                                   (n_dot_l + brdf.n_dot_v) * half_scale, brdf.sheen_roughness);
#endif
  light *= n_dot_l;

#if CLEARCOAT
  float coat_cosine = max(dot(brdf.clearcoat_normal, to_light), 0.0);
  light += brdf.clearcoat * mix(0.04, 1.0, grazing) * coat_cosine *
           ggx(coat_cosine, dot(brdf.clearcoat_normal, brdf.to_eye), half_scale, brdf.clearcoat_alpha);
#endif
#if BACK_LIT
  float behind = max(-dot(brdf.normal, to_light), 0.0);
  light += brdf.diffuse_behind * (brdf.body_share * behind);
#endif
#if TRANSMISSION
  // A light behind glass has the highlight of its mirror image in front.
  float mirrored = inversesqrt(2.0 * max(one_plus_l_dot_v + 2.0 * behind * brdf.n_dot_v, 1e-6));
  light += brdf.transmitted * behind * ggx(behind, brdf.n_dot_v, mirrored, max(brdf.transmitted_alpha, 0.0025));
#endif
  return light;
}
