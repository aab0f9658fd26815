// Ambient occlusion at half size, after McGuire et al., "The Alchemy Screen-Space Ambient
// Obscurance Algorithm", 2011. Its reach is a share of the picture, so it suits any scale.

#include "common/noise.glsl"
#include "lighting/occlusion_texel.glsl"
#include "lighting/read_gbuffer.glsl"

layout(location = 0) out uint occlusion;

// Probes have all but the fine detail.
const int taps = INDIRECT != 0 ? 6 : 8;
const float reach_of_height = INDIRECT != 0 ? 0.05 : 0.07;

// Along the camera's own axes, which takes fewer steps than position_at.
vec3 view_position(vec2 pixel, float depth, vec2 middle) {
  return vec3((pixel - middle) * (frame.pixel_size * spread_at(depth)), depth);
}

void main() {
  vec2 cell = floor(gl_FragCoord.xy);
  vec2 size = vec2(textureSize(z_buffer, 0));
  vec2 pixel = 2.0 * cell + 0.5;
  float z = textureLod(z_buffer, pixel / size, 0.0).x;
  occlusion = pack_occlusion(1.0, floatBitsToUint(1e30));
  if (z == 0.0) return;

  float depth = depth_from_z(z);
  vec2 middle = -frame.ndc_origin / frame.pixel_to_ndc;
  vec3 position = view_position(pixel, depth, middle);
  vec3 normal = unpack_normal(textureLod(face_occlusion_buffer, pixel / size, 0.0).x) *
                mat3(normalize(frame.right), normalize(frame.up), frame.forward);
  float reach_in_pixels = reach_of_height * size.y;
  float reach = 1.5 * reach_in_pixels * frame.pixel_size * spread_at(depth);

  // Each 3×3 block of cells shares out nine spirals, which the blur then averages.
  vec2 in_block = cell - 3.0 * floor((cell + 0.5) / 3.0);
  float spiral = in_block.x + 3.0 * in_block.y;
  float angle = spiral * (8.0 * pi / 9.0);
  vec2 direction = vec2(cos(angle), sin(angle));

  float blocked = 0.0;
  for (int i = 0; i < taps; ++i, direction = turned(direction, golden_turn)) {
    float along = (float(i) + (spiral + 0.5) / 9.0) / float(taps);
    vec2 jump = direction * (1.5 + reach_in_pixels * along * sqrt(along));
    vec2 other = clamp(floor(pixel + jump), vec2(0.0), size - 1.0) + 0.5;
    float other_z = max(textureLod(z_buffer, other * (1.0 / size), 0.0).x, 1e-6 * z);
    vec3 offset = (view_position(other, depth_from_z(other_z), middle) - position) * (1.0 / reach);
    float distance_squared = dot(offset, offset);
    // Ledges a few pixels high count little, since half size could only draw them as dots.
    float elevation = dot(offset, normal) * inversesqrt(distance_squared + 0.012);
    blocked += max(elevation - 0.1, 0.0) * max(1.0 - distance_squared, 0.0);
  }
  occlusion = pack_occlusion(exp(-3.2 * blocked / float(taps)), floatBitsToUint(stored_depth(depth)));
}
