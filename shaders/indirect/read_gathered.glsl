#include "indirect/indirect.glsl"
#include "surface/surface.glsl"

#if INDIRECT
layout(binding = unit_gathered) uniform usampler2D gathered_diffuse;
layout(binding = unit_gathered + 1) uniform sampler2D gathered_specular;

// What gather.frag.glsl found for those of the four nearest pixels that lie on this surface.
Indirect gathered_light(ivec2 pixel, Surface surface) {
  ivec2 last = textureSize(gathered_diffuse, 0) - 1;
  vec2 texel = 1.0 / vec2(last + 1);
  vec3 scaled_normal = surface.normal / (127.0 * 16777216.0);  // For a byte at the top of an int.
  // In pixels, how far a point is off the surface is linear in its depth and its place on the screen.
  vec3 plane = surface.face_normal / (frame.pixel_size * spread_at(dot(surface.position, frame.forward)));
  vec3 slopes = vec3(dot(plane, frame.right), dot(plane, frame.up), dot(plane, frame.forward));
  float own = dot(plane, surface.position);
  Indirect sum = Indirect(vec4(0.0), vec4(0.0));
  float total = 0.0;
  for (int i = 0; i < 4; ++i) {
    ivec2 cell = clamp((pixel - 1 >> 1) + ivec2(i & 1, i >> 1), ivec2(0), last);
    vec2 uv = (vec2(cell) + 0.5) * texel;  // Cheaper than texelFetch on llvmpipe.
    ivec2 source = gathered_pixel(cell);
    uvec4 tap = textureLod(gathered_diffuse, uv, 0.0);
    float depth = uintBitsToFloat(tap.z);
    float off_plane = min(abs(dot(vec3(ndc_at(vec2(source) + 0.5) * spread_at(depth), depth), slopes) - own), 1e6);
    float turned = 1.0 - dot(vec3(ivec3(tap.w << 24, tap.w << 16, tap.w << 8)), scaled_normal);
    vec2 apart = vec2(source - pixel);
    float weight = 1.0 / ((0.3 + dot(apart, apart)) * (1.0 + off_plane * off_plane + 1000.0 * turned * turned));
    sum.diffuse += weight * unpack_light(tap.xy);
#if GLOSSY
    sum.specular += weight * textureLod(gathered_specular, uv, 0.0);
#endif
    total += weight;
  }
  return Indirect(sum.diffuse / total, (GLOSSY != 0 ? sum.specular : sum.diffuse) / total);
}
#else
Indirect gathered_light(ivec2 pixel, Surface surface) { return open_sky; }
#endif
