#include "lighting/read_gbuffer.glsl"

layout(binding = unit_second_source) uniform sampler2D reflections;

// The mean along one axis over this surface, which is wider the rougher that is. Any 4×4 pixels hold the
// whole lobe.
vec4 blurred_reflection(ivec2 pixel, Surface surface, ivec2 axis) {
  ivec2 last = textureSize(reflections, 0) - 1;
  float tolerance = 3.0 * frame.pixel_size * spread_at(dot(surface.position, frame.forward));
  float deviation = 0.1 + 1.7 * smoothstep(0.02, 0.09, surface.roughness) + 3.0 * smoothstep(0.1, 0.35, surface.roughness);
  int reach = surface.roughness < matte_roughness ? min(int(2.4 * deviation), reflection_blur_reach) : 0;
  vec4 sum = vec4(0.0);
  float total = 0.0;
  for (int i = -reach; i <= reach; ++i) {
    ivec2 other = clamp(pixel + i * axis, ivec2(0), last);
    float z = texelFetch(z_buffer, other, 0).x;
    vec3 way = position_at(vec2(other) + 0.5, depth_from_z(max(z, 1e-30))) - surface.position;
    float alike = dot(unpack_normal(texelFetch(normal_metallic_buffer, other, 0).x), surface.normal);
    bool is_matte = texelFetch(albedo_roughness_buffer, other, 0).a >= matte_roughness;
    float weight = exp(-0.5 * float(i * i) / (deviation * deviation)) * smoothstep(0.9, 0.99, alike);
    if (z == 0.0 || is_matte || !(abs(dot(way, surface.face_normal)) < tolerance)) weight = 0.0;
    sum += weight * texelFetch(reflections, other, 0);
    total += weight;
  }
  return sum / max(total, 1e-6);
}
