// The vertex stage's part in drawing Polygons. See PolygonMesh for what a vertex holds.

layout(binding = unit_polygon_tables) uniform samplerBuffer polygon_tables[5];
layout(location = uniform_polygon_tables) uniform int polygon_tables_in_use;  // A bit for each.

int item_index() { return int(uv.x); }

#define POLYGON_VALUE(i, for_all) \
  ((polygon_tables_in_use & (1 << i)) != 0 ? texelFetch(polygon_tables[i], item_index()) : for_all)

// Its position is its scale, its size its height, and the last its stage.
SetItem present_item() {
  return SetItem(POLYGON_VALUE(0, item_position.xxxx).xxx, POLYGON_VALUE(1, item_size.xxxx).xxx,
                 POLYGON_VALUE(3, item_end_or_rotation));
}
vec4 stored_color() { return POLYGON_VALUE(2, item_premultiplied_color); }
vec2 stored_scalar() { return POLYGON_VALUE(4, joint_weights).xy; }

float morph_left(SetItem item) { return (color.z - item.end_or_rotation.x) * color.w; }

vec3 polygon_corner(SetItem item) {
  // The triangles for other steps of a morph shrink to a point.
  int now = clamp(int(16.0 - 16.0 * morph_left(present_item())), 0, 15);
  bool shown = now >= int(uv.y) / 16 && now < 16 - int(uv.y) % 16;
  vec2 corner = position.xz + color.xy * morph_left(item);
  float scale = shown ? max(item.position.x, 0.0) : 0.0;
  corner += (second_uv - corner) * (1.0 - scale);  // Exact at 1, so that neighbours leave no crack.
  float height = shown ? item.size.x : 0.0;
  return vec3(corner.x, position.y > 0.0 ? max(height, 0.0) : min(height, 0.0), corner.y);
}
