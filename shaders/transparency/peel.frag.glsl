// The depth of the next layer of glass.

#include "surface/material.glsl"
#include "transparency/peeling.glsl"

void main() {
  if (material_surface().alpha < 1.0 / 255.0 || is_peeled_off()) discard;
}
