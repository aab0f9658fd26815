// A texel of ambient occlusion is one word, so that one gather reads four: a depth as a float, whose last
// eight bits are the visibility.

#include "common/frame.glsl"

// An orthographic camera may be any distance away, which would use up the bits that are left.
float stored_depth(float depth) { return frame.perspective > 0.0 ? depth : frame.scene_depth - depth; }

uint pack_occlusion(float visibility, uint depth_bits) { return depth_bits & ~255u | uint(int(visibility * 255.0 + 0.5)); }

vec4 depths_in(uvec4 texels) { return uintBitsToFloat(texels); }
vec4 visibilities_in(uvec4 texels) { return vec4(ivec4(texels & 255u)) * (1.0 / 255.0); }
