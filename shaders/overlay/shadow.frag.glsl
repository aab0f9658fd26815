// The steps of a layer's shadow: SHRINK its alpha, blur it along one axis, or CAST it.

layout(binding = unit_source) uniform sampler2D source;
uniform vec3 source_from_pixel;  // Offset, then scale.
uniform vec2 source_size;        // Of the part that is in use.

layout(location = 0) out vec4 result;

float read(vec2 point) {
  vec4 texel = textureLod(source, min(point, source_size - 0.5) / vec2(textureSize(source, 0)), 0.0);
  return FROM_LAYER == 1 ? texel.a : texel.r;
}

#if CAST
uniform vec4 shadow_color;
#elif !SHRINK
uniform vec2 direction;
uniform int tap_count;
uniform vec2 taps[8];  // Distance and weight. Each is read on both sides.
#endif

void main() {
  float scale = source_from_pixel.z;
  vec2 centre = gl_FragCoord.xy * scale + source_from_pixel.xy;
#if CAST
  result = shadow_color * read(centre);
#elif SHRINK
  // Each filtered read is the mean of four texels.
  float sum = 0.0;
  for (float y = 1.0; y < scale; y += 2.0) {
    for (float x = 1.0; x < scale; x += 2.0) sum += read(centre + vec2(x, y) - 0.5 * scale);
  }
  result = vec4(4.0 * sum / (scale * scale));
#else
  float sum = 0.0;
  for (int i = 0; i < tap_count; ++i) {
    sum += taps[i].y * (read(centre - taps[i].x * direction) + read(centre + taps[i].x * direction));
  }
  result = vec4(sum);
#endif
}
