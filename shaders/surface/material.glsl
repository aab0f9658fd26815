// glTF's metallic-roughness material, evaluated at a fragment.

#include "common/frame.glsl"
#include "surface/base_color.glsl"
#include "surface/surface.glsl"
#if LINE_SET
#include "surface/line_shape.glsl"
#endif

layout(location = uniform_normal_scale) uniform float normal_scale;
layout(location = uniform_occlusion_strength) uniform float occlusion_strength;

vec3 normalize_or(vec3 v, vec3 otherwise) {
  float length_squared = dot(v, v);
  return length_squared > 1e-36 ? v * inversesqrt(length_squared) : otherwise;
}

#if NORMAL_MAP
vec3 mapped_normal(vec3 normal) {
  float side = gl_FrontFacing ? 1.0 : -1.0;
#if VERTEX_TANGENTS
  vec3 tangent = side * normalize_or(v_tangent.xyz, vec3(0.0));
  vec3 bitangent = side * v_tangent.w * cross(normal, tangent);
#else
  // The directions in which u grows and v shrinks, since v runs down the image.
  vec2 uv = MAP_UV(NORMAL_MAP_INDEX);
  vec2 uv_x = dFdx(uv), uv_y = dFdy(uv);
  vec3 along_x = dFdx(v_position), along_y = dFdy(v_position);
  float winding = uv_x.x * uv_y.y - uv_x.y * uv_y.x < 0.0 ? -1.0 : 1.0;
  vec3 along_u = winding * (uv_y.y * along_x - uv_x.y * along_y);
  vec3 along_v = winding * (uv_x.x * along_y - uv_y.x * along_x);
  vec3 tangent = normalize_or(along_u - normal * dot(normal, along_u), vec3(0.0));
  vec3 bitangent = cross(normal, tangent);
  bitangent *= dot(bitangent, along_v) > 0.0 ? -1.0 : 1.0;
  tangent *= side;
  bitangent *= side;
#endif
  vec3 bump = SAMPLE_MAP(NORMAL_MAP_INDEX).xyz * 2.0 - 1.0;
  return normalize_or(normal_scale * (bump.x * tangent + bump.y * bitangent) + bump.z * normal, normal);
}
#endif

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
#if NORMAL_MAP
  surface.normal = mapped_normal(surface.normal);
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
#if CUT_OUT
  float threshold = alpha_threshold();  // Before a custom surface can discard the neighbours.
#endif
#if CUSTOM_SURFACE
  // A shadow map does not depend on the camera.
  vec3 to_eye = DEPTH_ONLY != 0 ? surface.face_normal : towards_eye(v_position);
  gnomon_surface(color, surface.normal, surface.metallic, surface.roughness, surface.occlusion,
                 surface.emission, v_mesh_position, v_position, to_eye, v_uvs.xy, v_custom);
  surface.normal = normalize_or(surface.normal, surface.face_normal);
#endif
#if EMISSIVE
  surface.emission *= frame.exposure;
#endif
  surface.albedo = min(color.rgb, 1.0);
  surface.alpha = BLENDED != 0 ? clamp(color.a, 0.0, 1.0) : 1.0;
#if CUT_OUT
  if (color.a < threshold) discard;  // Last, since derivatives need the neighbours.
#endif
#if POINT_SET
  // Three quarters of a pixel reach the nearest pixel's centre from anywhere.
  vec2 from_center = v_stroke.z > 0.0 ? v_stroke.xy : (2.0 * gl_PointCoord - 1.0) * v_stroke.w;
  if (length(from_center) > max(v_stroke.w, 0.75)) discard;
#elif LINE_SET
  if (!is_on_line()) discard;
#endif
  return surface;
}
