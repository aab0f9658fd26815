#include "surface/base_color.glsl"
#if CUSTOM_SURFACE
#include "surface/material.glsl"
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
}
