// The second step: blends the jittered picture into the history, which has four texels for each pixel.
// At one texel a pixel, following a slow pan would blur a wire away.

#include "common/catmull_rom.glsl"
#include "common/color.glsl"
#include "common/frame.glsl"

layout(binding = unit_source) uniform sampler2D picture;
layout(binding = unit_second_source) uniform sampler2D previous_colors;
layout(binding = unit_traces) uniform sampler2D traces[3];  // The outputs of taa_trace.frag.glsl.

layout(location = 0) out vec4 color;  // Linear, and premultiplied.

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy) >> 1;
  vec4 trace = texelFetch(traces[0], pixel, 0);
  // A colour that no neighbour has now belongs to something that is gone.
  vec4 history = clamp(catmull_rom(previous_colors, gl_FragCoord.xy + 2.0 * trace.xy), 0.0, 1.0);
  history = rgb_from_ycocg(clamp(ycocg_from_rgb(history), texelFetch(traces[1], pixel, 0), texelFetch(traces[2], pixel, 0)));

  // The nearest sample counts by how near it is, and for more in motion, which wears the history down.
  vec2 at = 0.5 * gl_FragCoord.xy - (frame.ndc_origin + 1.0) / frame.pixel_to_ndc;
  vec2 miss = fract(at) - 0.5;
  float weight = mix(0.25, 0.65, min(25.0 * length(trace.xy), 1.0)) * exp(-14.0 * dot(miss, miss));
  vec4 now = decode_picture(texelFetch(picture, clamp(ivec2(at), ivec2(0), textureSize(picture, 0) - 1), 0));
  color = mix(history, now, trace.w < 4.0 ? max(weight, 1.0 / floor(trace.w)) : weight);
}
