// Places a mesh's vertices, for every pass that draws models.

#define VARYING out
#include "common/frame.glsl"
#include "surface/varyings.glsl"

#if !DEPTH_ONLY
invariant gl_Position;  // Some passes draw again where an earlier one has left its depth.
#endif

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

// An instance is three rows of an affine transform, and its material's factors. With maps or a pose, there follow
// the offset of its UVs with the first texel of the pose, and then the columns that scale and turn the UVs.
layout(binding = unit_instances) uniform usamplerBuffer instances;
layout(location = in_instance) in uint instance;  // Its first texel.

struct SetItem {
  vec3 position;
  vec3 size;
  vec4 end_or_rotation;
};

#if POINT_SET || LINE_SET || INSTANCE_SET || POLYGON_SET
#include "surface/item_sets.glsl"
#else
SetItem present_item() { return SetItem(vec3(0.0), vec3(0.0), vec4(0.0)); }
SetItem previous_item() { return present_item(); }
#endif

#if SCALARS && !defined(HAS_ITEM_SCALAR)
layout(location = in_scalar) in float scalar;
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

// A vertex of the deformed mesh, and the transform that takes it to the viewpoint's space.
struct PosedVertex {
  vec3 position;
  vec3 normal;
  vec2 uv;
  vec4 color;
  vec4 custom;
  mat3 axes;
  vec3 offset;
};

mat3x4 rows_at(usamplerBuffer table, uint first) {
  int row = int(first);
  return mat3x4(uintBitsToFloat(texelFetch(table, row)), uintBitsToFloat(texelFetch(table, row + 1)),
                uintBitsToFloat(texelFetch(table, row + 2)));
}

mat3x4 blended_joints(usamplerBuffer table, uint first, uvec4 indices, vec4 weights) {
  uvec4 rows = first + 3u * indices;
  return weights.x * rows_at(table, rows.x) + weights.y * rows_at(table, rows.y) +
         weights.z * rows_at(table, rows.z) + weights.w * rows_at(table, rows.w);
}

PosedVertex posed_vertex(mat3x4 rows, vec3 origin, usamplerBuffer table, uint first_texel, SetItem item) {
  PosedVertex vertex = PosedVertex(position, normal, uv, VERTEX_COLORS != 0 ? color : vec4(1.0), vec4(0.0),
                                   mat3(1.0), vec3(rows[0].w, rows[1].w, rows[2].w) - origin);
#if MORPHED || SKINNED
  uvec4 header = texelFetch(table, int(first_texel));
#endif
#if MORPHED
  for (uint i = 1u; i <= header.x; ++i) {
    uvec4 morph = texelFetch(table, int(first_texel + i));
    int texel = int(morph.x) + int(morph.z) * gl_VertexID;
    vertex.position += uintBitsToFloat(morph.y) * texelFetch(morph_offsets, texel).xyz;
    vertex.normal += uintBitsToFloat(morph.y) * texelFetch(morph_offsets, texel + 1).xyz;
#if VERTEX_COLORS || USES_UVS || CUSTOM_DISPLACEMENT
    if (morph.z > 2u) {
      vec3 uv_alpha = uintBitsToFloat(morph.y) * texelFetch(morph_offsets, texel + 2).xyz;
      vertex.uv += uv_alpha.xy;
      vertex.color += vec4(uintBitsToFloat(morph.y) * texelFetch(morph_offsets, texel + 3).xyz, uv_alpha.z);
    }
#endif
  }
  vertex.color = max(vertex.color, 0.0);
#endif
#if SKINNED
  rows = blended_joints(table, header.y, joints, joint_weights);
  float total_weight = dot(joint_weights, vec4(1.0));
#if EIGHT_JOINTS
  rows += blended_joints(table, header.y, more_joints, more_joint_weights);
  total_weight += dot(more_joint_weights, vec4(1.0));
#endif
  rows /= max(total_weight, 1e-6);
  vertex.offset += vec3(rows[0].w, rows[1].w, rows[2].w);
#endif

  vertex.axes = transpose(mat3(rows));
#if INSTANCE_SET
  vertex.offset += vertex.axes * item.position;
#if SPRITE
  vertex.axes = sprite_axes(item, clip_from_relative, vertex.offset);
  vertex.uv = flipbook_uv(item, uv);
  vertex.normal += position;  // Light falls on it as on a cushion.
#else
  vertex.axes *= item_axes(item);
#endif
#elif POINT_SET || LINE_SET
  vertex.position = item.position;
#elif POLYGON_SET
  vertex.position = polygon_corner(item);
  vertex.uv = vertex.position.xz;
  vertex.color = vec4(1.0);
#endif
#if CUSTOM_DISPLACEMENT
  gnomon_displace(vertex.position, vertex.normal, vertex.uv, vertex.color, vertex.custom,
                  vertex.axes * vertex.position + vertex.offset);
#endif
#if LINE_SET
  vertex.position = mix(vertex.position, item.end_or_rotation.xyz, position.x);
#endif
  return vertex;
}

#if MOTION
// The poses of the view's last frame, and then for each instance its rows and its pose. The rows are
// relative to where the eye was.
layout(binding = unit_previous_poses) uniform usamplerBuffer previous_poses;

vec3 previous_position(uint first) {
  PosedVertex vertex = posed_vertex(rows_at(previous_poses, first), vec3(0.0), previous_poses,
                                    texelFetch(previous_poses, int(first) + 3).x, previous_item());
  return vertex.axes * vertex.position + vertex.offset;
}
#endif

void main() {
  uvec4 factors = texelFetch(instances, int(instance) + 3);
  uint pose = MORPHED != 0 || SKINNED != 0 ? texelFetch(instances, int(instance) + 4).z : 0u;
  PosedVertex vertex = posed_vertex(rows_at(instances, instance), viewpoint, poses, pose, present_item());
  mat3 axes = vertex.axes;
  vec3 relative = axes * vertex.position + vertex.offset;
  gl_Position = clip_from_relative * vec4(relative, 1.0);
#if MOTION
  v_clip = gl_Position.xyw;
  v_previous_clip = frame.previous_clip * vec4(previous_position(factors.w), 1.0);  // See DrawQueue::upload_numbered.
#endif
#if POINT_SET
  place_point(gl_Position);
#elif LINE_SET
  place_line_corner(clip_from_relative, mat4x3(axes[0], axes[1], axes[2], vertex.offset), position.xy);
#endif

#if SHADED || CLIPPED
  v_position = relative;
#endif
#if SCALARS && defined(HAS_ITEM_SCALAR)
  v_scalar = item_scalar();
#elif SCALARS
  v_scalar = scalar;
#endif
#if PICKING && (POINT_SET || LINE_SET || INSTANCE_SET || POLYGON_SET)
  v_item = uint(item_index());
#elif PICKING
  v_item = 0u;
#endif
#if SHADED || CUT_OUT
  v_factors = factors;
#endif
#if VERTEX_NORMALS
  // The cofactor matrix turns normals under any scale, and a mirror flips it.
  mat3 cofactor = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
  float handedness = dot(cofactor[0], axes[0]) < 0.0 ? -1.0 : 1.0;
  vec3 turned_normal = cofactor * vertex.normal;
  v_normal = turned_normal * (handedness * inversesqrt(max(dot(turned_normal, turned_normal), 1e-36)));
#endif
#if ANY_MAP
  vertex.uv = mat2(uintBitsToFloat(texelFetch(instances, int(instance) + 5))) * vertex.uv +
              uintBitsToFloat(texelFetch(instances, int(instance) + 4).xy);
#endif
#if USES_UVS
  v_uvs = vec4(vertex.uv, second_uv);
#endif
#if CUSTOM_SURFACE
  v_mesh_position = vertex.position;
  v_custom = vertex.custom;
#endif
#if VOLUME
  v_scale = (length(axes[0]) + length(axes[1]) + length(axes[2])) / 3.0;
#endif
#if SPRITE && BLENDED
  v_softness = sprite_style.z * min(length(axes[0]), length(axes[1]));
#endif
#if VERTEX_TANGENTS
  v_tangent = vec4(axes * tangent.xyz, tangent.w * handedness);
#endif
#if VERTEX_COLORS
  v_color = vertex.color;
#if POINT_SET || LINE_SET || INSTANCE_SET || POLYGON_SET
  v_color *= item_color();
#endif
#endif
}
