// glTF's metallic-roughness material, evaluated at a fragment.

#include "common/frame.glsl"
#include "surface/backdrop.glsl"
#include "surface/decals.glsl"
#include "surface/layer_maps.glsl"
#include "surface/surface.glsl"
#if LINE_SET
#include "surface/line_shape.glsl"
#endif
#if POINT_SET || LINE_SET
#include "surface/resting.glsl"
#endif

layout(location = uniform_normal_scale) uniform float normal_scale;
layout(location = uniform_occlusion_strength) uniform float occlusion_strength;

// The roughness that also covers how the normal turns within a pixel, so that highlights do not
// sparkle. Tokuyoshi and Kaplanyan, "Improved Geometric Specular Antialiasing", 2019.
float filtered_roughness(float roughness, vec3 normal) {
  vec3 turn_x = dFdx(normal), turn_y = dFdy(normal);
  float widening = min((dot(turn_x, turn_x) + dot(turn_y, turn_y)) / 6.0, 0.18);
  float alpha = roughness * roughness;
  return sqrt(sqrt(min(alpha * alpha + widening, 1.0)));
}

// Ward's RGBE: three mantissas and one exponent.
vec3 unpack_rgbe(uint bits) {
  return unpackUnorm4x8(bits).rgb * uintBitsToFloat(bits >> 24 << 23);
}

Surface material_surface() {
  Surface surface;
  surface.position = v_position;
  surface.face_normal = DEPTH_ONLY != 0 ? vec3(0.0, 1.0, 0.0) : -frame.forward;
#if TRIANGLES
  surface.face_normal = normalize_or(cross(dFdx(v_position), dFdy(v_position)), surface.face_normal);
#endif
  surface.normal = surface.face_normal;
#if VERTEX_NORMALS
  surface.normal = normalize_or(v_normal, surface.face_normal);
#if DOUBLE_SIDED
  if (!gl_FrontFacing) surface.normal = -surface.normal;
#endif
#if !TRIANGLES
  surface.face_normal = surface.normal;
#endif
#endif
#if LAYERED
  surface.layers = material_layers(surface.normal);
  surface.roundness = VERTEX_NORMALS != 0 ? volume_roundness(surface.normal, surface.layers.thickness) : 0.0;
#endif
#if NORMAL_MAP
  surface.normal = mapped_normal(surface.normal, MAP_UV(NORMAL_MAP_INDEX), SAMPLE_MAP(NORMAL_MAP_INDEX).rgb,
                                 normal_scale);
#endif

  vec4 factors = unpackUnorm4x8(v_factors.z);
  surface.roughness = factors.x;
  surface.metallic = factors.y;
  surface.receives_shadows = factors.z > 0.0;
  surface.unlit = UNLIT != 0;
#if METALLIC_ROUGHNESS_MAP
  vec4 mapped = SAMPLE_MAP(METALLIC_ROUGHNESS_MAP_INDEX);
  surface.roughness *= mapped.g;
  surface.metallic *= mapped.b;
#endif

  surface.occlusion = 1.0;
#if OCCLUSION_MAP
  surface.occlusion = mix(1.0, SAMPLE_MAP(OCCLUSION_MAP_INDEX).r, occlusion_strength);
#endif

  surface.emission = vec3(0.0);
#if EMISSIVE
  surface.emission = unpack_rgbe(v_factors.w);
#if EMISSIVE_MAP
  surface.emission *= SAMPLE_MAP(EMISSIVE_MAP_INDEX).rgb;
#endif
#endif

  vec4 color = base_color();
#if DECALS
  mat2x3 position_steps = mat2x3(dFdx(v_position), dFdy(v_position));
#endif
#if CUT_OUT
  float threshold = alpha_threshold();  // Before a custom surface can discard the neighbours.
#endif
#if CUSTOM_SURFACE
  // A shadow map does not depend on the camera.
  vec3 to_eye = DEPTH_ONLY != 0 ? surface.face_normal : towards_eye(v_position);
  gnomon_surface(color, surface.normal, surface.metallic, surface.roughness, surface.occlusion,
                 surface.emission, surface.layers, v_mesh_position, v_position, to_eye, v_uvs.xy, v_custom,
                 fragment_place());
  surface.normal = normalize_or(surface.normal, surface.face_normal);
#if LAYERED
  clamp_layers(surface.layers, surface.normal);
#endif
#endif
#if DECALS && TRIANGLES && !SPRITE
  apply_decals(int(v_factors.z >> 24), position_steps, color.rgb, surface);
#endif
  surface.frosting = surface.roughness;
#if SPECULAR_AA && TRIANGLES && !CUSTOM_DISCARD && (VERTEX_NORMALS || NORMAL_MAP || CUSTOM_SURFACE)
  surface.roughness = filtered_roughness(surface.roughness, surface.normal);
#if CLEARCOAT
  surface.layers.clearcoat_roughness =
      filtered_roughness(surface.layers.clearcoat_roughness, surface.layers.clearcoat_normal);
#endif
#endif
#if EMISSIVE
  surface.emission *= frame.exposure;
#endif
  surface.albedo = min(color.rgb, 1.0);
  surface.alpha = BLENDED != 0 ? clamp(color.a, 0.0, 1.0) : 1.0;
#if SPRITE && BLENDED && defined(HAS_BACKDROP)
  float z_behind = backdrop_z_at(gl_FragCoord.xy);
  float gap = z_behind > 0.0 ? depth_from_z(z_behind) - depth_from_z(gl_FragCoord.z) : 1e30;
  float solidity = v_softness > 0.0 ? smoothstep(0.0, v_softness, gap) : 1.0;
  surface.alpha *= solidity;
  if (PREMULTIPLIED != 0) {
    surface.albedo *= solidity;
    surface.emission *= solidity;
  }
#endif
#if CUT_OUT
  if (color.a < threshold) discard;  // Last, since derivatives need the neighbours.
#endif
#if POINT_SET
  // Three quarters of a pixel reach the nearest pixel's centre from anywhere.
  vec2 from_center = v_stroke.z > 0.0 ? v_stroke.xy : (2.0 * gl_PointCoord - 1.0) * v_stroke.w;
  vec2 offset = pixels_from(from_center) * from_center;
  float middle_z = gl_FragCoord.z;
  if (length(from_center) > max(v_stroke.w, 0.75)) discard;
#elif LINE_SET
  float along = clamp(v_stroke.x, 0.0, v_stroke.z);
  vec2 offset = pixels_from(v_stroke.xy) * (v_stroke.xy - vec2(along, 0.0));
  float middle_z = mix(v_line_z.x, v_line_z.y, along / max(v_stroke.z, 1e-4));
  if (!is_on_line()) discard;
#endif
#if SCALARS || CLIPPED
  if (is_cut_away()) discard;
#endif
#if POINT_SET || LINE_SET
  float z = resting_z(offset, middle_z);
  if (z < 0.0) discard;
  gl_FragDepth = z;
#endif
  return surface;
}
