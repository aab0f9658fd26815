// Sorts a fragment into its pixel's layers. The result is the same in any order of arrival.

#define HAS_BACKDROP
#include "surface/material.glsl"
#include "transparency/depth_layers.glsl"

#if !POINT_SET && !LINE_SET  // These test their depth in surface/resting.glsl.
layout(early_fragment_tests) in;
#endif

void main() {
  uint key = layer_key(material_surface().alpha);
  if (ADDITIVE != 0 || alpha_of_key(key) == 0.0 || is_peeled_off()) return;
  if (alpha_of_key(key) == 1.0) imageAtomicMax(depth_layers, layer_texel(sorted_layers), key);
  if (key <= imageLoad(depth_layers, layer_texel(sorted_layers - 1)).x) return;
  for (int layer = 0; layer < sorted_layers && key != 0u; ++layer) {
    key = min(key, imageAtomicMax(depth_layers, layer_texel(layer), key));
  }
}
