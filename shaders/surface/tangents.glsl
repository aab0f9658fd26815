// Tangent space, which normal maps and anisotropy are given in.

#include "surface/base_color.glsl"

vec3 normalize_or(vec3 v, vec3 otherwise) {
  float length_squared = dot(v, v);
  return length_squared > 1e-36 ? v * inversesqrt(length_squared) : otherwise;
}

// A normal map's texel as a direction. One without blue, as in BC5, leaves Z to follow from X and Y.
vec3 unpack_normal(vec3 texel) {
  vec3 n = texel * 2.0 - 1.0;
  return vec3(n.xy, texel.b > 0.0 ? n.z : sqrt(max(1.0 - dot(n.xy, n.xy), 0.0)));
}

#if NORMAL_MAP || CLEARCOAT_NORMAL_MAP || ANISOTROPY
// The tangent, the bitangent and the normal. Without tangents in the mesh, they follow `uv`.
mat3 tangent_frame(vec3 normal, vec2 uv) {
  float side = gl_FrontFacing ? 1.0 : -1.0;
#if VERTEX_TANGENTS
  vec3 tangent = side * normalize_or(v_tangent.xyz, vec3(0.0));
  return mat3(tangent, side * v_tangent.w * cross(normal, tangent), normal);
#else
  // The directions in which u grows and v shrinks, since v runs down the image.
  vec2 uv_x = dFdx(uv), uv_y = dFdy(uv);
  vec3 along_x = dFdx(v_position), along_y = dFdy(v_position);
  float winding = uv_x.x * uv_y.y - uv_x.y * uv_y.x < 0.0 ? -1.0 : 1.0;
  vec3 along_u = winding * (uv_y.y * along_x - uv_x.y * along_y);
  vec3 along_v = winding * (uv_x.x * along_y - uv_y.x * along_x);
  vec3 tangent = normalize_or(along_u - normal * dot(normal, along_u), vec3(0.0));
  vec3 bitangent = cross(normal, tangent);
  bitangent *= dot(bitangent, along_v) > 0.0 ? -1.0 : 1.0;
  return mat3(side * tangent, side * bitangent, normal);
#endif
}

vec3 mapped_normal(vec3 normal, vec2 uv, vec3 texel, float scale) {
  return normalize_or(tangent_frame(normal, uv) * (unpack_normal(texel) * vec3(scale, scale, 1.0)), normal);
}
#endif
