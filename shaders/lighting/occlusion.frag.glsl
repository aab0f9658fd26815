// Ambient occlusion at half size, after McGuire et al., "The Alchemy Screen-Space Ambient
// Obscurance Algorithm", 2011. Its reach is a share of the picture, so it suits any scale.

#include "common/noise.glsl"
#include "lighting/read_gbuffer.glsl"

layout(location = 0) out vec2 visibility_depth;

// Probes have all but the fine detail.
const int taps = INDIRECT != 0 ? 6 : 8;
const float reach_of_height = INDIRECT != 0 ? 0.05 : 0.07;

void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  ivec2 size = textureSize(z_buffer, 0);
  ivec2 pixel = 2 * cell;
  float z = texelFetch(z_buffer, pixel, 0).x;
  visibility_depth = vec2(1.0, 1e30);
  if (z == 0.0) return;

  float depth = depth_from_z(z);
  vec3 position = position_at(vec2(pixel) + 0.5, depth);
  vec3 normal = unpack_normal(texelFetch(face_occlusion_buffer, pixel, 0).x);
  float reach_in_pixels = reach_of_height * float(size.y);
  float reach = 1.5 * reach_in_pixels * frame.pixel_size * spread_at(depth);

  // Each 3×3 block of cells shares out nine spirals, which the blur then averages.
  vec2 in_block = vec2(cell) - 3.0 * floor((vec2(cell) + 0.5) / 3.0);
  float spiral = in_block.x + 3.0 * in_block.y;
  float angle = spiral * (8.0 * pi / 9.0);
  vec2 direction = vec2(cos(angle), sin(angle));

  float blocked = 0.0;
  for (int i = 0; i < taps; ++i, direction = turned(direction, golden_turn)) {
    float along = (float(i) + (spiral + 0.5) / 9.0) / float(taps);
    vec2 jump = direction * (1.5 + reach_in_pixels * along * sqrt(along));
    ivec2 other = clamp(ivec2(vec2(pixel) + 0.5 + jump), ivec2(0), size - 1);
    float other_z = max(texelFetch(z_buffer, other, 0).x, 1e-6 * z);
    vec3 offset = (position_at(vec2(other) + 0.5, depth_from_z(other_z)) - position) / reach;
    float distance_squared = dot(offset, offset);
    // Ledges a few pixels high count little, since half size could only draw them as dots.
    float elevation = dot(offset, normal) * inversesqrt(distance_squared + 0.012);
    blocked += max(elevation - 0.1, 0.0) * max(1.0 - distance_squared, 0.0);
  }
  visibility_depth = vec2(exp(-3.2 * blocked / float(taps)), depth);
}
