// The light that glass and translucent casters let through. It is kept beside the shadow atlas, in the
// same places at half the size.

#include "shadow/filter.glsl"
#include "surface/surface.glsl"

#if TINTED_SHADOWS
#define Visibility vec3

// The product of the casters' transmittances, and the depth of the nearest.
layout(binding = unit_shadow_tints) uniform sampler2DArray shadow_tints;

vec3 map_tint(ShadowLookup lookup, Surface surface) {
  // A translucent receiver is in the product itself, most often with two faces.
  vec3 own = TRANSLUCENT_CASTER != 0 ? shadow_transmittance(surface) : vec3(1.0);
  ivec4 tile = ivec4(lookup.tile);
  int side = tile.w / 2;
  float scale = float(side) / lookup.tile.w;
  vec2 at = lookup.at * scale - 0.5;
  vec2 corner = floor(at), share = at - corner;
  lookup.depth = min(lookup.depth, 1.0) - 2.0 * lookup.texel_depth;
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 4; ++i) {
    vec2 offset = vec2(i & 1, i >> 1);
    ivec2 texel = clamp(ivec2(corner + offset), 0, side - 1);
    vec4 stored = texelFetch(shadow_tints, ivec3(tile.xy / 2 + texel, tile.z), 0);
    vec2 weights = mix(1.0 - share, share, offset);
    bool is_behind = stored.a < receiver_depth(lookup, (offset - share) / scale);
    sum += weights.x * weights.y * (is_behind ? min((stored.rgb + 0.5 / 65535.0) / (own * own), 1.0) : vec3(1.0));
  }
  return sum;
}
#else
#define Visibility float
float map_tint(ShadowLookup lookup, Surface surface) { return 1.0; }
#endif
