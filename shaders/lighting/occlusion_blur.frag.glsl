// Blurs ambient occlusion along one axis, without crossing edges in depth. The weights are those of
// two boxes of three cells, so the pattern of the spirals cancels.

#include "lighting/occlusion_texel.glsl"

layout(binding = unit_source) uniform usampler2D noisy;
uniform vec2 uv_step;

layout(location = 0) noperspective in vec2 screen_uv;
layout(location = 0) out uint occlusion;

uint tap(float steps) { return textureLod(noisy, screen_uv + steps * uv_step, 0.0).x; }

void main() {
  uvec4 own = uvec4(tap(0.0));
  uvec4 others = uvec4(tap(-2.0), tap(-1.0), tap(1.0), tap(2.0));
  float tolerance = 40.0 * frame.pixel_size * spread_at(depths_in(own).x);
  vec4 weights = vec4(1.0, 2.0, 2.0, 1.0) * step(abs(depths_in(others) - depths_in(own)), vec4(tolerance));
  float sum = 3.0 * visibilities_in(own).x + dot(weights, visibilities_in(others));
  occlusion = pack_occlusion(sum / (3.0 + dot(weights, vec4(1.0))), own.x);
}
