// How much of a light reaches a point, by one shadow map.
//
// Each texel is compared with the depth that the receiver's own plane has at that texel's centre
// (Isidoro, "Shadow Mapping: GPU-based Tips and Techniques", 2006). A flat surface therefore never
// shadows itself at any slope, and the remaining bias can be a fraction of a texel.

#include "common/noise.glsl"
#include "lighting/light_data.glsl"

layout(binding = unit_shadow_atlas) uniform sampler2DArray shadow_atlas;

struct ShadowLookup {
  vec4 tile;  // In the atlas: x, y, layer, resolution.
  vec2 at;    // In texels.
  float depth;
  float texel_depth;  // The depth that spans as many metres as a texel.
  // At d texels from `at`, the plane's depth is (depth + slope·d) / (1 + convergence·d).
  vec2 slope;
  vec2 convergence;
  // The radius in texels of the penumbra of a blocker at depth b is
  // penumbra.x · (depth − b) / mix(1, b, penumbra.y).
  vec2 penumbra;
};

// From texels of the map.
vec3 place_in_atlas(ShadowLookup lookup, vec2 at) { return vec3((lookup.tile.xy + at) * atlas_texel(), lookup.tile.z); }

vec2 middle_of_texel(vec2 at) { return floor(at) + 0.5; }

float stored_depth(ShadowLookup lookup, vec2 middle) {
  return textureLod(shadow_atlas, place_in_atlas(lookup, clamp(middle, 0.5, lookup.tile.w - 0.5)), 0.0).r;
}

// Never deeper than the point itself: where the plane runs on under another surface, that surface
// would cast a false shadow.
float receiver_depth(ShadowLookup lookup, vec2 offset) {
  return (lookup.depth + min(dot(lookup.slope, offset), 0.0)) /
         (1.0 + max(dot(lookup.convergence, offset), 0.0));
}

float texel_visibility(ShadowLookup lookup, vec2 at) {
  vec2 middle = middle_of_texel(at);
  return step(receiver_depth(lookup, middle - lookup.at), stored_depth(lookup, middle));
}

// The texels around one, by row. Two gathers that share it leave two corners to read.
mat3 stored_depths(ShadowLookup lookup, vec2 middle) {
  middle = clamp(middle, 1.5, lookup.tile.w - 1.5);
  vec4 low = textureGather(shadow_atlas, place_in_atlas(lookup, middle - 0.5));
  vec4 high = textureGather(shadow_atlas, place_in_atlas(lookup, middle + 0.5));
  float low_right = textureLod(shadow_atlas, place_in_atlas(lookup, middle + vec2(1.0, -1.0)), 0.0).r;
  float high_left = textureLod(shadow_atlas, place_in_atlas(lookup, middle + vec2(-1.0, 1.0)), 0.0).r;
  return mat3(low.wz, low_right, low.xy, high.z, high_left, high.xy);
}

// 3×3 texels under a quadratic B-spline, which is smooth as the point crosses texels. `contact`
// is 1 if one of them holds another surface that all but touches the point, and fades to 0.
float filtered_visibility(ShadowLookup lookup, out float contact) {
  vec2 middle = middle_of_texel(lookup.at);
  mat3 depths = stored_depths(lookup, middle);
  vec2 to_middle = middle - lookup.at;
  vec2 before = 0.5 * (0.5 + to_middle) * (0.5 + to_middle);
  vec2 after = before - to_middle;
  vec2 weights[3] = {before, 1.0 - before - after, after};
  float plane_top = lookup.depth - 0.25 * (lookup.texel_depth + length(lookup.slope - lookup.depth * lookup.convergence));
  float sum = 0.0;
  float nearest = -1.0;
  for (int y = 0; y < 3; ++y) {
    float of_row = 0.0;
    for (int x = 0; x < 3; ++x) {
      // The test of receiver_depth, with the stored depth slid along the plane to the point. The other way
      // round, a compiler works out all nine depths while it waits, and runs short of registers.
      vec2 offset = to_middle + vec2(x - 1, y - 1);
      float stored = depths[y][x];
      float slid = stored * (1.0 + lookup.convergence.x * offset.x + lookup.convergence.y * offset.y) -
                   lookup.slope.x * offset.x - lookup.slope.y * offset.y;
      of_row += stored < lookup.depth && slid < lookup.depth ? 0.0 : weights[x].x;
      nearest = slid < plane_top && stored > nearest ? stored : nearest;
    }
    sum += of_row * weights[y].y;
  }
  contact = nearest < 0.0 ? 0.0 : clamp(2.0 - (lookup.depth - nearest) / (6.0 * lookup.texel_depth), 0.0, 1.0);
  return sum;
}

float penumbra_radius(ShadowLookup lookup, float blocker) {
  float radius = lookup.penumbra.x * (lookup.depth - blocker) / mix(1.0, blocker, lookup.penumbra.y);
  return min(radius, max_penumbra);
}

// Fernando, "Percentage-Closer Soft Shadows", 2005.
float soft_visibility(ShadowLookup lookup, out float contact) {
  const int search_taps = 16;
  const int filter_taps = 32;
  float angle = 6.2831853 * interleaved_gradient_noise(gl_FragCoord.xy);
  vec2 direction = vec2(cos(angle), sin(angle));

  // The taps crowd the middle, so that a thin blocker right overhead is not missed.
  float search_radius = penumbra_radius(lookup, 0.1 * lookup.depth);
  vec2 blockers = vec2(0.0);  // The weighted sum of depths, and of weights.
  for (int i = 0; i < search_taps; ++i, direction = turned(direction, golden_turn)) {
    float reach = search_radius * float(i) / float(search_taps - 1);
    vec2 middle = middle_of_texel(lookup.at + direction * reach);
    float stored = stored_depth(lookup, middle);
    bool blocks = stored < receiver_depth(lookup, middle - lookup.at) &&
                  reach <= penumbra_radius(lookup, stored) + 1.0;
    if (blocks) blockers += vec2(stored, 1.0);
  }
  float radius = blockers.y > 0.0 ? penumbra_radius(lookup, blockers.x / blockers.y) : 0.0;

  float sum = 0.0;
  for (int i = 0; i < filter_taps; ++i, direction = turned(direction, golden_turn)) {
    float reach = radius * sqrt((float(i) + 0.5) / float(filter_taps));
    sum += texel_visibility(lookup, lookup.at + direction * reach);
  }
  return mix(filtered_visibility(lookup, contact), sum / float(filter_taps), smoothstep(1.0, 2.5, radius));
}

float map_visibility(ShadowLookup lookup, out float contact) {
  lookup.depth = min(lookup.depth, 1.0);  // Empty texels hold 1.
#if HARD_SHADOWS
  contact = 0.0;  // One texel cannot show a joint.
  return texel_visibility(lookup, lookup.at);
#elif SOFT_SHADOWS
  return soft_visibility(lookup, contact);
#else
  return filtered_visibility(lookup, contact);
#endif
}
