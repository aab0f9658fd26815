// Translucent surfaces in any order, after Maule et al., "Hybrid Transparency", 2013. One pass finds
// each pixel's nearest layers, and a second weighs each fragment by what those let through.

#include "transparency/peeling.glsl"

// Keys from near to far, 0 where there is none, and last that of the nearest solid fragment.
layout(binding = image_depth_layers, r32ui) coherent uniform uimage2DArray depth_layers;

// Depths this close count as one plane, or decals and flat charts would flicker.
const int coplanar_steps = 8;

// 24 bits of the depth buffer's float, which grows towards the eye, and then alpha.
uint layer_key(float alpha) { return floatBitsToUint(gl_FragCoord.z) >> 6 << 8 | uint(alpha * 255.0 + 0.5); }
int depth_of_key(uint key) { return int(key >> 8); }
float alpha_of_key(uint key) { return float(key & 255u) / 255.0; }
ivec3 layer_texel(int layer) { return ivec3(gl_FragCoord.xy, layer); }
