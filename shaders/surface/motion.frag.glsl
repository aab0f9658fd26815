// Where a surface that moves by itself was in the view's last frame.

#include "surface/material.glsl"

// The way there in pixels, the base 2 logarithm of its depth then, and 1.
layout(location = 0) out vec4 motion;

void main() {
  if (material_surface().alpha < 0.5) discard;
  vec2 way = (v_previous_clip.xy / v_previous_clip.w - v_clip.xy / v_clip.z) / frame.pixel_to_ndc;
  float depth = depth_from_z(v_previous_clip.z / v_previous_clip.w);
  motion = v_previous_clip.w > 0.0 ? vec4(clamp(way, -6e4, 6e4), log2(max(abs(depth), 1e-9)), 1.0)
                                   : vec4(6e4, 6e4, 0.0, 1.0);
}
