// How much of a light reaches a point, by one shadow map.
//
// Each texel is compared with the depth that the receiver's own plane has at that texel's centre
// (Isidoro, "Shadow Mapping: GPU-based Tips and Techniques", 2006). A flat surface therefore never
// shadows itself at any slope, and the remaining bias can be a fraction of a texel.

#include "common/noise.glsl"

layout(binding = unit_shadow_atlas) uniform sampler2DArray shadow_atlas;

struct ShadowLookup {
  ivec4 tile;  // In the atlas: x, y, layer, resolution.
  vec2 at;     // In texels.
  float depth;
  float texel_depth;  // The depth that spans as many metres as a texel.
  // At d texels from `at`, the plane's depth is (depth + slope·d) / (1 + convergence·d).
  vec2 slope;
  vec2 convergence;
  // The radius in texels of the penumbra of a blocker at depth b is
  // penumbra.x · (depth − b) / mix(1, b, penumbra.y).
  vec2 penumbra;
};

float stored_depth(ShadowLookup lookup, ivec2 texel) {
  texel = clamp(texel, 0, lookup.tile.w - 1);
  return texelFetch(shadow_atlas, ivec3(lookup.tile.xy + texel, lookup.tile.z), 0).r;
}

// Never deeper than the point itself: where the plane runs on under another surface, that surface
// would cast a false shadow.
float receiver_depth(ShadowLookup lookup, vec2 offset) {
  return (lookup.depth + min(dot(lookup.slope, offset), 0.0)) /
         (1.0 + max(dot(lookup.convergence, offset), 0.0));
}

float texel_visibility(ShadowLookup lookup, ivec2 texel) {
  return step(receiver_depth(lookup, vec2(texel) + 0.5 - lookup.at), stored_depth(lookup, texel));
}

// 3×3 texels under a quadratic B-spline, which is smooth as the point crosses texels. `contact`
// is 1 if one of them holds another surface that all but touches the point, and fades to 0.
float filtered_visibility(ShadowLookup lookup, out float contact) {
  ivec2 middle = ivec2(lookup.at);
  vec2 f = lookup.at - vec2(middle);
  vec2 before = 0.5 * (1.0 - f) * (1.0 - f);
  vec2 after = 0.5 * f * f;
  vec2 weights[3] = {before, 1.0 - before - after, after};
  vec2 plane_slope = lookup.slope - lookup.depth * lookup.convergence;
  float plane_top = lookup.depth - 0.25 * (lookup.texel_depth + length(plane_slope));
  float sum = 0.0;
  float nearest = -1.0;
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) {
      vec2 offset = vec2(x, y) - 0.5 - f;
      float stored = stored_depth(lookup, middle + ivec2(x - 1, y - 1));
      sum += weights[x].x * weights[y].y * step(receiver_depth(lookup, offset), stored);
      nearest = max(nearest, stored < plane_top + dot(plane_slope, offset) ? stored : -1.0);
    }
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
    ivec2 texel = ivec2(lookup.at + direction * reach);
    float stored = stored_depth(lookup, texel);
    bool blocks = stored < receiver_depth(lookup, vec2(texel) + 0.5 - lookup.at) &&
                  reach <= penumbra_radius(lookup, stored) + 1.0;
    if (blocks) blockers += vec2(stored, 1.0);
  }
  float radius = blockers.y > 0.0 ? penumbra_radius(lookup, blockers.x / blockers.y) : 0.0;

  float sum = 0.0;
  for (int i = 0; i < filter_taps; ++i, direction = turned(direction, golden_turn)) {
    float reach = radius * sqrt((float(i) + 0.5) / float(filter_taps));
    sum += texel_visibility(lookup, ivec2(lookup.at + direction * reach));
  }
  return mix(filtered_visibility(lookup, contact), sum / float(filter_taps), smoothstep(1.0, 2.5, radius));
}

float map_visibility(ShadowLookup lookup, out float contact) {
  lookup.depth = min(lookup.depth, 1.0);  // Empty texels hold 1.
#if HARD_SHADOWS
  contact = 0.0;  // One texel cannot show a joint.
  return texel_visibility(lookup, ivec2(lookup.at));
#elif SOFT_SHADOWS
  return soft_visibility(lookup, contact);
#else
  return filtered_visibility(lookup, contact);
#endif
}
