// Smooths stair-stepped edges by the method of Lottes, "FXAA", 2009: find the edge through this
// pixel, walk to its ends, and blend with the neighbour across it by the coverage that implies.

layout(binding = unit_source) uniform sampler2D picture;  // Premultiplied sRGB, not filtered.

layout(location = 0) noperspective in vec2 screen_uv;
layout(location = 0) out vec4 color;

vec2 pixel_to_uv;

vec4 fetch(vec2 offset) { return textureLod(picture, screen_uv + offset * pixel_to_uv, 0.0); }

// Alpha counts too, for black shapes on a transparent background.
float luma(vec4 pixel) { return dot(pixel, vec4(0.3, 0.59, 0.11, 0.5)); }
float luma_at(vec2 offset) { return luma(fetch(offset)); }

void main() {
  pixel_to_uv = 1.0 / vec2(textureSize(picture, 0));
  color = fetch(vec2(0.0));
  float middle = luma(color);
  vec4 around = vec4(luma_at(vec2(-1, 0)), luma_at(vec2(1, 0)),
                     luma_at(vec2(0, -1)), luma_at(vec2(0, 1)));
  vec4 contrast = abs(around - middle);
  float strongest = max(max(contrast.x, contrast.y), max(contrast.z, contrast.w));
  if (strongest < max(0.04, 0.1 * (middle - 0.5))) return;

  // At the corner of a step both axes show contrast. The diagonals tell which way the edge runs.
  vec4 corners = vec4(luma_at(vec2(-1, -1)), luma_at(vec2(1, -1)),
                      luma_at(vec2(-1, 1)), luma_at(vec2(1, 1)));
  vec3 bend_x = abs(vec3(corners.x + corners.y, around.x + around.y, corners.z + corners.w) -
                    2.0 * vec3(around.z, middle, around.w));
  vec3 bend_y = abs(vec3(corners.x + corners.z, around.z + around.w, corners.y + corners.w) -
                    2.0 * vec3(around.x, middle, around.y));
  bool level = dot(bend_y, vec3(1.0, 2.0, 1.0)) >= dot(bend_x, vec3(1.0, 2.0, 1.0));
  vec2 along = level ? vec2(1, 0) : vec2(0, 1);
  vec2 sides = level ? around.zw : around.xy;
  bool before = abs(sides.x - middle) >= abs(sides.y - middle);
  vec2 across = before ? -along.yx : along.yx;
  float other = before ? sides.x : sides.y;

  float on_edge = middle + other;
  float tolerance = 0.5 * abs(middle - other);
  vec2 reach = vec2(0.0);   // To the two ends.
  vec2 change = vec2(0.0);  // Which side takes over there.
  bvec2 open = bvec2(true);
  int stride = 0;
  do {
    stride += stride < 4 ? 1 : stride / 2;
    vec2 way = along * float(stride);
    vec2 found = vec2(luma_at(-way) + luma_at(across - way), luma_at(way) + luma_at(across + way));
    change = mix(change, found - on_edge, open);
    reach = mix(reach, vec2(stride), open);
    open = lessThan(abs(change), vec2(tolerance));
  } while (any(open) && stride < 19);

  float nearer_change = reach.x < reach.y ? change.x : change.y;
  bool other_takes_over = abs(nearer_change) >= tolerance && (nearer_change < 0.0) == (other < middle);
  float coverage = other_takes_over ? 0.5 - (min(reach.x, reach.y) - 0.5) / (reach.x + reach.y - 1.0) : 0.0;

  // Details one pixel wide have no length to go by, so they blend by how much they stand out.
  float mean = (2.0 * dot(around, vec4(1.0)) + dot(corners, vec4(1.0))) / 12.0;
  float isolation = smoothstep(0.0, 1.0, abs(mean - middle) / strongest);
  color = mix(color, fetch(across), max(coverage, 0.5 * isolation * isolation));
}
