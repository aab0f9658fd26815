// Copies a decal's texture into its layer of the array, premultiplied.

layout(binding = unit_source) uniform sampler2D source;
uniform int has_alpha;

layout(location = 0) noperspective in vec2 screen_uv;
layout(location = 0) out vec4 premultiplied;

void main() {
  vec4 texel = texture(source, screen_uv);
  premultiplied = vec4(texel.rgb, 1.0) * (has_alpha != 0 ? texel.a : 1.0);
}
