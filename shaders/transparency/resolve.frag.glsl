// Joins the sums of shade.frag.glsl into one premultiplied colour.

layout(binding = unit_source) uniform sampler2D sums[3];

layout(location = 0) out vec4 color;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  color = texelFetch(sums[0], pixel, 0) + texelFetch(sums[1], pixel, 0);
  // The tail is taken as an even mix of its fragments, like smoke.
  vec4 tail = min(texelFetch(sums[2], pixel, 0), 6e4);
  tail *= tail.a > 1e-3 ? (1.0 - exp(-tail.a)) / tail.a : 1.0;
  color += tail * max(1.0 - color.a, 0.0);
  color = min(color, vec4(6e4, 6e4, 6e4, 1.0));
}
