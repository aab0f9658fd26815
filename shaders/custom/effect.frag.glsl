// Runs a custom effect over the tone-mapped picture, or without TO_DISPLAY over radiance. Its UVs start at the top left.

#include "common/color.glsl"
#include "common/frame.glsl"
#include "surface/gbuffer.glsl"

layout(binding = unit_depth) uniform sampler2D z_buffer;
layout(binding = unit_normal_metallic) uniform usampler2D normal_metallic_buffer;  // With NORMAL_TARGET.
layout(binding = unit_source) uniform sampler2D picture;                  // Premultiplied.

layout(location = 0) noperspective in vec2 screen_uv;
layout(location = 0) out vec4 color;

const float no_depth = 1e30;

vec2 flipped(vec2 uv) { return vec2(uv.x, 1.0 - uv.y); }

ivec2 pixel_of(vec2 uv) {
  ivec2 size = textureSize(z_buffer, 0);
  return clamp(ivec2(flipped(uv) * vec2(size)), ivec2(0), size - 1);
}

float depth_of(ivec2 pixel) {
  bool inside = pixel == clamp(pixel, ivec2(0), textureSize(z_buffer, 0) - 1);
  float z = inside ? texelFetch(z_buffer, pixel, 0).x : 0.0;
  return z == 0.0 ? no_depth : depth_from_z(z);
}

vec3 position_of(ivec2 pixel) { return position_at(vec2(pixel) + 0.5, depth_of(pixel)); }

// To the neighbour that more likely lies on the same surface.
vec3 surface_step(ivec2 pixel, ivec2 axis) {
  float depth = depth_of(pixel);
  bool ahead = abs(depth_of(pixel + axis) - depth) < abs(depth_of(pixel - axis) - depth);
  return normalize(position_of(ahead ? pixel + axis : pixel) - position_of(ahead ? pixel : pixel - axis));
}

vec4 gnomon_color_at(vec2 uv) {
  vec4 stored = textureLod(picture, flipped(uv), 0.0);
  if (TO_DISPLAY == 0) stored.a = coverage_to_hold(stored);
  vec3 straight = stored.rgb / max(stored.a, 1e-6);
  return vec4(TO_DISPLAY != 0 ? linear_from_srgb(min(straight, 1.0)) : straight, stored.a);
}

float gnomon_depth_at(vec2 uv) { return depth_of(pixel_of(uv)); }
vec3 gnomon_position_at(vec2 uv) { return position_of(pixel_of(uv)); }

vec3 gnomon_normal_at(vec2 uv) {
  ivec2 pixel = pixel_of(uv);
  if (depth_of(pixel) == no_depth) return vec3(0.0);
#if NORMAL_TARGET
  return unpack_normal(texelFetch(normal_metallic_buffer, pixel, 0).x);
#else
  vec3 normal = cross(surface_step(pixel, ivec2(1, 0)), surface_step(pixel, ivec2(0, 1)));
  return dot(normal, normal) > 1e-12 ? normalize(normal) : -frame.forward;
#endif
}

void main() {
  vec4 result = gnomon_effect(flipped(screen_uv));
  // Half floats end at 65504.
  vec3 stored = TO_DISPLAY != 0 ? srgb_from_linear(clamp(result.rgb, 0.0, 1.0)) : clamp(result.rgb, 0.0, 6e4);
  color = vec4(stored, 1.0) * clamp(result.a, 0.0, 1.0);
}
