// One picture's part in the mean of several.

#include "common/color.glsl"

layout(binding = unit_source) uniform sampler2D picture;
uniform float weight;

layout(location = 0) out vec4 color;

void main() { color = decode_picture(texelFetch(picture, ivec2(gl_FragCoord.xy), 0)) * weight; }
