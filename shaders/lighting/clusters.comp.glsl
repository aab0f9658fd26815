// Lists the lamps of one cluster in each thread.
//
// For each 32 lamps there is a mask for every column, row and slice. A lamp that is in all three of a
// cluster's masks gets room in its list, and enters it if it passes a closer test.

#include "lighting/clusters.glsl"
#include "lighting/lamp.glsl"

layout(local_size_x = cluster_group_size) in;

layout(binding = unit_clusters) uniform usamplerBuffer masks;

// How much of the lists is taken. Then for each cluster where its casting lamps start, where its plain ones
// do, and where they end. Then the lists, each in the order of the table of lamps.
layout(std430, binding = storage_clusters) restrict buffer Clusters { int words[]; };

uniform ivec4 grid;    // Columns, rows, slices, and the masks for each 32 lamps.
uniform vec4 tiling;   // A tile's size and the picture's corner: at depth 1 in perspective.
uniform vec4 slicing;  // The scale and the offset of a depth, and the least and greatest that is lit.
uniform bool perspective;
uniform vec3 right;
uniform vec3 up;
uniform vec3 forward;
uniform uvec4 slice_words[most_slices];  // The first and the end: of casting lamps, then of plain ones.

// Along the view's axes: the middles of its two faces, and half their sizes.
struct Cluster {
  vec3 near;
  vec3 far;
  vec2 near_half;
  vec2 far_half;
};

Cluster cluster_at(ivec3 cell) {
  vec2 depths = (vec2(start_of_slice(cell.z), start_of_slice(cell.z + 1)) - slicing.y) / slicing.x;
  depths = vec2(max(depths.x, slicing.z), cell.z == grid.z - 1 ? slicing.w : depths.y);
  vec2 spreads = perspective ? depths : vec2(1.0);
  vec2 middle = (vec2(cell.xy) + 0.5) * tiling.xy + tiling.zw;
  return Cluster(vec3(middle * spreads.x, depths.x), vec3(middle * spreads.y, depths.y),
                 0.5 * tiling.xy * spreads.x, 0.5 * tiling.xy * spreads.y);
}

// The least that a point of the cluster has along `axis`, measured from `origin`.
float least_along(Cluster cluster, vec3 origin, vec3 axis) {
  return min(dot(cluster.near - origin, axis) - dot(cluster.near_half, abs(axis.xy)),
             dot(cluster.far - origin, axis) - dot(cluster.far_half, abs(axis.xy)));
}

// Looks for a plane between the two: one that touches the lamp's sphere, and one that touches its cone.
// What is no number finds none.
bool misses(Lamp lamp, Cluster cluster) {
  mat3 axes = mat3(right, up, forward);
  vec3 position = lamp.position * axes;
  vec3 spine = cluster.far - cluster.near;
  vec3 way = cluster.near - position;
  way += spine * clamp(-dot(way, spine) / max(dot(spine, spine), 1e-36), 0.0, 1.0);
  way *= inversesqrt(max(dot(way, way), 1e-36));
  float gap = max(least_along(cluster, position, way), 0.0);
  if (gap * gap * lamp.inverse_range_squared > 1.0) return true;

  vec3 direction = lamp.direction * axes;
  vec3 outwards = cross(cross(direction, 0.5 * (cluster.near + cluster.far) - position), direction);
  float cosine = -lamp.cone.y / max(lamp.cone.x, 1e-6);
  vec3 normal = outwards * (cosine * inversesqrt(max(dot(outwards, outwards), 1e-36))) -
                direction * sqrt(max(1.0 - cosine * cosine, 0.0));
  return lamp.cone.x > 0.0 && least_along(cluster, position, normal) > 0.0;
}

uint candidates(ivec3 cell, int word) {
  ivec3 at = word * grid.w + ivec3(0, grid.x, grid.x + grid.y) + cell;
  return texelFetch(masks, at.x).x & texelFetch(masks, at.y).x & texelFetch(masks, at.z).x;
}

int count_candidates(ivec3 cell, ivec2 range) {
  int count = 0;
  for (int word = range.x; word < range.y; ++word) count += bitCount(candidates(cell, word));
  return count;
}

// Returns the end of what it wrote.
int write_list(ivec3 cell, Cluster cluster, ivec2 range, int next) {
  int word = range.x - 1;
  uint left = 0u;
  do {
    do {
      if (left != 0u || word + 1 >= range.y) break;
      left = candidates(cell, ++word);
    } while (left == 0u);
    if (left == 0u) break;
    int lamp = texels_per_lamp * (32 * word + findLSB(left));
    left &= left - 1u;
    if (!misses(load_lamp(lamp), cluster)) words[next++] = lamp;
  } while (left != 0u || word + 1 < range.y);
  return next;
}

void main() {
  int index = int(gl_GlobalInvocationID.x);
  int cluster_count = grid.x * grid.y * grid.z;
  if (index >= cluster_count) return;
  ivec3 cell = ivec3(index % grid.x, index / grid.x % grid.y, index / (grid.x * grid.y));
  ivec4 ranges = ivec4(slice_words[cell.z]);

  int room = count_candidates(cell, ranges.xy) + count_candidates(cell, ranges.zw);
  int first = first_cluster_word + words_per_cluster * cluster_count;
  if (room > 0) first += atomicAdd(words[0], room);
  Cluster cluster = cluster_at(cell);
  int first_plain = write_list(cell, cluster, ranges.xy, first);
  int end = write_list(cell, cluster, ranges.zw, first_plain);

  int own = first_cluster_word + words_per_cluster * index;
  words[own] = first;
  words[own + 1] = first_plain;
  words[own + 2] = end;
}
