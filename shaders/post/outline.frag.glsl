// The distance to the nearest marked pixel, first along rows and then down columns (Saito and
// Toriwaki, "New algorithms for Euclidean distance transformation", 1994), drawn as a line.

layout(binding = unit_source) uniform sampler2D source;  // The marks, or else what the first pass wrote.
uniform ivec4 area;       // The first and last pixel that hold anything.
uniform float width;
uniform vec4 color;       // Premultiplied sRGB.

layout(location = 0) out vec4 result;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  int reach = int(ceil(width));
  ivec2 first = max(pixel - reach, area.xy);
  ivec2 last = min(pixel + reach, area.zw);
  float nearest = 255.0;
#if ALONG_ROWS
  for (int x = first.x; x <= last.x; ++x) {
    if (texelFetch(source, ivec2(x, pixel.y), 0).r > 0.0) nearest = min(nearest, abs(x - pixel.x));
  }
  result = vec4(nearest / 255.0);
#else
  for (int y = first.y; y <= last.y; ++y) {
    float across = 255.0 * texelFetch(source, ivec2(pixel.x, y), 0).r;
    nearest = min(nearest, length(vec2(across, y - pixel.y)));
  }
  result = nearest < 0.5 ? vec4(0.0) : color * clamp(width + 1.0 - nearest, 0.0, 1.0);
#endif
}
