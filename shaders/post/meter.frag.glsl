// One texel: the factor that brings the picture's geometric mean luminance to middle grey
// (Reinhard et al., "Photographic Tone Reproduction for Digital Images", 2002).

#include "common/color.glsl"
#include "common/frame.glsl"

layout(binding = unit_source) uniform sampler2D radiance_buffer;

layout(binding = unit_second_source) uniform sampler2D factor_before;
uniform float kept;   // The share of the way from the factor before that is still left.
uniform float limit;  // Stops.

layout(location = 0) out float factor;

const int grid = 48;

void main() {
  vec2 sum = vec2(0.0);  // Of weighted logarithms, and of weights.
  for (int i = 0; i < grid * grid; ++i) {
    vec2 uv = (vec2(i % grid, i / grid) + 0.5) / float(grid);
    vec4 scene = textureLod(radiance_buffer, uv, 0.0);
    float level = luminance(scene.rgb) / max(scene.a, 1e-6) / frame.unlit_exposure;
    // What is quite black would outweigh the rest, and no exposure would show it.
    float weight = level > 0.0 ? scene.a * (1.0 - distance(uv, vec2(0.5))) : 0.0;
    sum += weight * vec2(log2(max(level, 1e-4)), 1.0);
  }
  float stops = sum.y > 0.0 ? clamp(log2(0.18) - sum.x / sum.y, -limit, limit) : 0.0;
  factor = exp2(kept > 0.0 ? mix(stops, log2(texelFetch(factor_before, ivec2(0), 0).x), kept) : stops);
}
