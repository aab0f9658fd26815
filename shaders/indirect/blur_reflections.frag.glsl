// Blurs what reflect.frag.glsl found along the rows.

#include "indirect/blur_reflections.glsl"

layout(location = 0) out vec4 blurred;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float z = texelFetch(z_buffer, pixel, 0).x;
  blurred = z == 0.0 ? vec4(0.0) : blurred_reflection(pixel, read_surface(pixel, depth_from_z(z)), ivec2(1, 0));
}
