#include "surface/base_color.glsl"

#if LINEAR_DEPTH
// Sixteen bits of perspective depth would be spent within reach of the lamp.
layout(location = 2) uniform float depth_scale;
#endif

void main() {
#if CUT_OUT
  if (base_color().a < alpha_cutoff) discard;
#endif
#if LINEAR_DEPTH
  gl_FragDepth = depth_scale / gl_FragCoord.w;
#endif
}
