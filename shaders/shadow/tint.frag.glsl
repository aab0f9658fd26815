// What a translucent caster lets through, for shadow/tints.glsl.

#include "surface/material.glsl"

layout(binding = unit_shadow_atlas) uniform sampler2DArray shadow_atlas;
layout(location = uniform_shadow_tile) uniform ivec4 shadow_tile;  // x, y, layer, resolution.

layout(location = 0) out vec4 tint_depth;

// Of the farthest opaque caster within this texel.
float opaque_depth() {
  ivec2 first = ivec2(gl_FragCoord.xy * float(shadow_tile.w) / float(shadow_tile.w / 2) - 0.5);
  float depth = 0.0;
  for (int i = 0; i < 4; ++i) {
    ivec2 texel = min(first + ivec2(i & 1, i >> 1), shadow_tile.w - 1);
    depth = max(depth, texelFetch(shadow_atlas, ivec3(shadow_tile.xy + texel, shadow_tile.z), 0).x);
  }
  return depth;
}

void main() {
  Surface surface = material_surface();
#if LAMP_MAP
  float depth = lamp_map_near / gl_FragCoord.z;
#else
  float depth = clamp(gl_FragCoord.z, 0.0, 1.0);
#endif
  bool is_solid = TRANSMISSION == 0 && surface.alpha >= solid_alpha;
  if (is_solid || surface.alpha < 1.0 / 255.0 || depth > opaque_depth()) discard;
  tint_depth = vec4(shadow_transmittance(surface), depth);
}
