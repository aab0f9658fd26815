#include "surface/base_color.glsl"
#if CUSTOM_SURFACE
#include "surface/material.glsl"
#endif

#if LINEAR_DEPTH
// Sixteen bits of perspective depth would be spent within reach of the lamp.
layout(location = uniform_depth_scale) uniform float depth_scale;
#endif

void main() {
#if CUSTOM_SURFACE
  material_surface();  // It discards.
#elif CUT_OUT
  if (base_color().a < alpha_threshold()) discard;
#endif
#if SCALARS || CLIPPED
  if (is_cut_away()) discard;
#endif
#if LINEAR_DEPTH
  gl_FragDepth = depth_scale / gl_FragCoord.w;
#endif
}
