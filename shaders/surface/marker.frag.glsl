// Marks the pixels that a surface covers: for picking with what it is, and else for an outline.

#include "surface/material.glsl"

#if PICKING
layout(location = 0) out uvec4 mark;  // See Picker::draw.
#else
layout(location = 0) out float mark;
#endif

void main() {
  if (material_surface().alpha < 1.0 / 255.0) discard;
#if PICKING
  // See DrawQueue::number_instances.
  mark = uvec4(v_factors.w, v_item, floatBitsToUint(dot(v_position, frame.forward)), 0u);
#else
  mark = 1.0;
#endif
}
