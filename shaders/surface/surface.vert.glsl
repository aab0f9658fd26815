// Places a mesh's vertices, for every pass that draws models.

#define VARYING out
#include "surface/varyings.glsl"

layout(location = in_position) in vec3 position;
layout(location = in_normal) in vec3 normal;
layout(location = in_uv) in vec2 uv;
layout(location = in_second_uv) in vec2 second_uv;
layout(location = in_tangent) in vec4 tangent;
layout(location = in_color) in vec4 color;
layout(location = in_joints) in uvec4 joints;
layout(location = in_joint_weights) in vec4 joint_weights;
#if EIGHT_JOINTS
layout(location = in_more_joints) in uvec4 more_joints;
layout(location = in_more_joint_weights) in vec4 more_joint_weights;
#endif

// For each instance. The columns are the rows of an affine transform.
layout(location = in_rows) in mat3x4 scene_from_mesh;
layout(location = in_factors) in uvec4 factors;
#if POINT_SET || LINE_SET || INSTANCE_SET
#include "surface/item_sets.glsl"
#else
layout(location = in_pose) in uint pose;
#endif

// Positions are taken relative to the camera or the light before they are projected.
layout(location = uniform_clip_from_relative) uniform mat4 clip_from_relative;
layout(location = uniform_viewpoint) uniform vec3 viewpoint;

// A pose is (number of morphs, where its joints start), then each morph as (where its offsets
// start, weight, texels a vertex), then three rows for each joint. Whole numbers are stored as
// their bits.
layout(binding = unit_poses) uniform usamplerBuffer poses;
// Two texels for each target and vertex: the offsets of the position and of the normal. Two
// more may follow: those of the UV and alpha, and of the colour.
layout(binding = unit_morph_offsets) uniform samplerBuffer morph_offsets;

mat3x4 joint_matrix(uint first, uint joint) {
  int row = int(first + 3u * joint);
  return mat3x4(uintBitsToFloat(texelFetch(poses, row)), uintBitsToFloat(texelFetch(poses, row + 1)),
                uintBitsToFloat(texelFetch(poses, row + 2)));
}

void main() {
  vec3 mesh_position = position;
  vec3 mesh_normal = normal;
  vec2 mesh_uv = uv;
  vec4 mesh_color = VERTEX_COLORS != 0 ? color : vec4(1.0);
  vec4 custom = vec4(0.0);
  mat3x4 rows = scene_from_mesh;
  vec3 offset = vec3(rows[0].w, rows[1].w, rows[2].w) - viewpoint;

#if MORPHED || SKINNED
  uvec4 header = texelFetch(poses, int(pose));
#endif
#if MORPHED
  for (uint i = 1u; i <= header.x; ++i) {
    uvec4 morph = texelFetch(poses, int(pose + i));
    int texel = int(morph.x) + int(morph.z) * gl_VertexID;
    mesh_position += uintBitsToFloat(morph.y) * texelFetch(morph_offsets, texel).xyz;
    mesh_normal += uintBitsToFloat(morph.y) * texelFetch(morph_offsets, texel + 1).xyz;
#if VERTEX_COLORS || ANY_MAP || CUSTOM_SURFACE || CUSTOM_DISPLACEMENT
    if (morph.z > 2u) {
      vec3 uv_alpha = uintBitsToFloat(morph.y) * texelFetch(morph_offsets, texel + 2).xyz;
      mesh_uv += uv_alpha.xy;
      mesh_color += vec4(uintBitsToFloat(morph.y) * texelFetch(morph_offsets, texel + 3).xyz, uv_alpha.z);
    }
#endif
  }
  mesh_color = max(mesh_color, 0.0);
#endif
#if SKINNED
  rows = joint_weights.x * joint_matrix(header.y, joints.x) +
         joint_weights.y * joint_matrix(header.y, joints.y) +
         joint_weights.z * joint_matrix(header.y, joints.z) +
         joint_weights.w * joint_matrix(header.y, joints.w);
  float total_weight = dot(joint_weights, vec4(1.0));
#if EIGHT_JOINTS
  for (int i = 0; i < 4; ++i) rows += more_joint_weights[i] * joint_matrix(header.y, more_joints[i]);
  total_weight += dot(more_joint_weights, vec4(1.0));
#endif
  rows /= max(total_weight, 1e-6);
  offset += vec3(rows[0].w, rows[1].w, rows[2].w);
#endif

  mat3 axes = transpose(mat3(rows));
#if INSTANCE_SET
  offset += axes * item_position;
  axes *= item_axes();
#elif POINT_SET || LINE_SET
  mesh_position = item_position;
#endif
#if CUSTOM_DISPLACEMENT
  gnomon_displace(mesh_position, mesh_normal, mesh_uv, mesh_color, custom, axes * mesh_position + offset);
#endif
  vec3 relative = axes * mesh_position + offset;
  gl_Position = clip_from_relative * vec4(relative, 1.0);
#if POINT_SET
  place_point(gl_Position);
#elif LINE_SET
  place_line_corner(clip_from_relative * mat4(mat4x3(axes[0], axes[1], axes[2], offset)), position.xy);
  relative = mix(relative, axes * item_end_or_rotation.xyz + offset, position.x);
#endif

#if SHADED
  v_position = relative;
#endif
#if PICKING
  v_item = uint(gl_InstanceID);
#if POINT_SET
  if (sprite_scale.x > 0.0) v_item = uint(gl_VertexID);
#endif
#endif
#if SHADED || CUT_OUT
  v_factors = factors;
#endif
#if VERTEX_NORMALS
  // The cofactor matrix turns normals under any scale, and a mirror flips it.
  mat3 cofactor = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  float handedness = dot(cofactor[0], axes[0]) < 0.0 ? -1.0 : 1.0;
  vec3 turned_normal = cofactor * mesh_normal;
  v_normal = turned_normal * (handedness * inversesqrt(max(dot(turned_normal, turned_normal), 1e-36)));
#endif
#if ANY_MAP || CUSTOM_SURFACE
  v_uvs = vec4(mesh_uv, second_uv);
#endif
#if CUSTOM_SURFACE
  v_mesh_position = mesh_position;
  v_custom = custom;
#endif
#if VERTEX_TANGENTS
  v_tangent = vec4(axes * tangent.xyz, tangent.w * handedness);
#endif
#if VERTEX_COLORS
  v_color = mesh_color;
#if POINT_SET || LINE_SET || INSTANCE_SET
  v_color *= item_color();
#endif
#endif
}
