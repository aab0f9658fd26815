// Lights a translucent fragment, and adds it to one of three sums by its place among the layers.

#define HAS_BACKDROP
#include "lighting/shade.glsl"
#include "surface/material.glsl"
#include "transparency/depth_layers.glsl"

layout(location = 0) out vec4 nearest;  // The nearest plane, blended in the order of drawing.
layout(location = 1) out vec4 sorted;   // The other layers, each times what gets through to it.
layout(location = 2) out vec4 tail;     // What is behind them, weighted by optical depth, and that depth.

void main() {
  Surface surface = material_surface();
  float alpha = ADDITIVE != 0 ? 0.0 : surface.alpha;
  uint key = layer_key(alpha);
  int depth = depth_of_key(key);
  int slack = coplanar_steps();
  int solid = depth_of_key(imageLoad(depth_layers, layer_texel(sorted_layers)).x);
  bool is_blank = PREMULTIPLIED == 0 && surface.alpha < 0.5 / 255.0;
  if (is_blank || depth + slack < solid || is_peeled_off()) discard;

  float through = 1.0;             // The layers in front.
  vec2 plane = vec2(1.0, 0.0);     // Those at this depth: what they let through, and their sum of alphas.
  bool is_in_tail = false;
  for (int layer = 0; layer < sorted_layers; ++layer) {
    uint other = imageLoad(depth_layers, layer_texel(layer)).x;
    if (other == 0u || depth_of_key(other) < depth - slack) break;
    float opacity = alpha_of_key(other);
    if (depth_of_key(other) > depth + slack) {
      through *= 1.0 - opacity;
    } else {
      plane = vec2(plane.x * (1.0 - opacity), plane.y + opacity);
    }
    is_in_tail = layer == sorted_layers - 1;
  }

  vec3 opacity = vec3(ADDITIVE != 0 ? 0.0 : PREMULTIPLIED != 0 ? alpha : 1.0);
  vec3 radiance = shade(surface, shadow_of_first_sun(surface), make_brdf(surface), opacity);
  vec4 color = vec4(radiance * (PREMULTIPLIED != 0 ? 1.0 : surface.alpha), alpha);
  nearest = sorted = tail = vec4(0.0);
  if (through == 1.0 && plane.y > 0.0) {
    nearest = color;
  } else if (!is_in_tail) {
    sorted = color * (plane.y > 0.0 ? through * (1.0 - plane.x) / plane.y : through);
  } else {
    float optical_depth = -log(1.0 - clamp(alpha, 1e-4, 0.999));
    tail = color * (optical_depth / max(alpha, 1e-4));
  }
}
