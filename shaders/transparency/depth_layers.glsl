// Translucent surfaces in any order, after Maule et al., "Hybrid Transparency", 2013. One pass finds
// each pixel's nearest layers, and a second weighs each fragment by what those let through.

#include "common/frame.glsl"
#include "transparency/peeling.glsl"

// Keys from near to far, 0 where there is none, and last that of the nearest solid fragment.
layout(binding = image_depth_layers, r32ui) coherent uniform uimage2DArray depth_layers;

// In a key, depth has 24 bits and grows towards the eye: in perspective as a float, and else evenly.
const float even_steps = 16777215.0;

// Depths this close count as one plane, or decals and flat charts would flicker. It covers the rounding
// of vertices to the rasterizer's grid.
int coplanar_steps() {
  if (frame.perspective > 0.0) return 8;
  return 4 + int(even_steps * min(frame.pixel_size / (-64.0 * frame.depth_from_z.x), 1.0));
}

uint layer_key(float alpha) {
  uint depth = frame.perspective > 0.0 ? floatBitsToUint(gl_FragCoord.z) >> 6 : uint(gl_FragCoord.z * even_steps);
  return depth << 8 | uint(alpha * 255.0 + 0.5);
}

int depth_of_key(uint key) { return int(key >> 8); }
float alpha_of_key(uint key) { return float(key & 255u) / 255.0; }
ivec3 layer_texel(int layer) { return ivec3(gl_FragCoord.xy, layer); }
