// One face of one level of a panorama's cube map. See environment_prefilter.hpp.

layout(binding = unit_source) uniform sampler2D panorama;
// Each patch is its direction and its side, its power and its solid angle, and the direction of that
// power and the size of its subtree. Its four quarters follow it.
layout(binding = unit_second_source) uniform samplerBuffer patches;
uniform int texel_count;
layout(binding = unit_panorama) uniform samplerCube coarse_cube;
uniform int face;
uniform float alpha;

layout(location = 0) noperspective in vec2 screen_uv;
layout(location = 0) out vec4 radiance;

const float pi = 3.14159265;

// OpenGL 4.5, table 8.19.
vec3 cube_direction(float s, float t) {
  vec3 directions[6] = {{1.0, -t, -s}, {-1.0, -t, s}, {s, 1.0, t}, {s, -1.0, -t}, {s, -t, 1.0}, {-s, -t, -1.0}};
  return normalize(directions[face]);
}

// By hand, since the panorama wraps around and some devices filter floats coarsely.
vec3 interpolated(vec3 direction) {
  ivec2 size = textureSize(panorama, 0);
  vec2 at = vec2(atan(direction.x, -direction.z) / (2.0 * pi) + 0.5,
                 atan(length(direction.xz), direction.y) / pi) * vec2(size) - 0.5;
  vec2 first = floor(at), share = at - first;
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 4; ++i) {
    vec2 offset = vec2(i & 1, i >> 1), weights = mix(1.0 - share, share, offset);
    ivec2 texel = ivec2(first + offset);
    texel = ivec2((texel.x + size.x) % size.x, clamp(texel.y, 0, size.y - 1));
    sum += weights.x * weights.y * texelFetch(panorama, texel, 0).rgb;
  }
  return sum;
}

// GGX's distribution times the cosine, for a view along the normal, without its constant.
float lobe_weight(float cosine) {
  float bracket = 0.5 * (1.0 + min(cosine, 1.0)) * (alpha * alpha - 1.0) + 1.0;
  return max(cosine, 0.0) / (bracket * bracket);
}

vec3 blurred(vec3 axis) {
  vec4 sum = vec4(0.0);
  for (int next = 0; next < texel_count;) {
    vec4 place = texelFetch(patches, next), power = texelFetch(patches, next + 1);
    vec4 focus = texelFetch(patches, next + 2);
    float cosine = dot(axis, place.xyz);
    int subtree = texels_per_patch * int(focus.w);
    bool is_large = place.w * place.w > 0.12 * (4.0 * alpha * alpha + 2.0 * (1.0 - cosine));
    bool opens = is_large && subtree > texels_per_patch && cosine > -place.w;
    if (!opens) sum += vec4(power.rgb * lobe_weight(dot(axis, focus.xyz)), power.a * lobe_weight(cosine));
    next += opens ? texels_per_patch : subtree;
  }
  return sum.rgb / sum.a;
}

void main() {
  vec3 direction = cube_direction(2.0 * screen_uv.x - 1.0, 2.0 * screen_uv.y - 1.0);
#if BLUR
  radiance = vec4(blurred(direction), 1.0);
#elif ENLARGE
  radiance = textureLod(coarse_cube, direction, 0.0);
#else
  radiance = vec4(interpolated(direction), 1.0);
#endif
}
