// A Catmull-Rom lookup, `at` texels from the corner. In each direction, one bilinear fetch serves the
// middle two of the four texels, and the corners, which weigh little, are left out.
vec4 catmull_rom(sampler2D picture, vec2 at) {
  vec2 second = floor(at - 0.5) + 0.5;
  vec2 f = at - second;
  vec2 outer = -0.5 * f * (1.0 - f), inner = 1.0 - outer;
  vec2 texel = 1.0 / vec2(textureSize(picture, 0));
  vec2 before = (second - 1.0) * texel, after = (second + 2.0) * texel;
  vec2 middle = (second + f * (0.5 + f * (2.0 - 1.5 * f)) / inner) * texel;
  vec4 across = mix(textureLod(picture, vec2(before.x, middle.y), 0.0), textureLod(picture, vec2(after.x, middle.y), 0.0), f.x);
  vec4 along = mix(textureLod(picture, vec2(middle.x, before.y), 0.0), textureLod(picture, vec2(middle.x, after.y), 0.0), f.y);
  return (textureLod(picture, middle, 0.0) * (inner.x * inner.y) + across * (outer.x * inner.y) + along * (inner.x * outer.y)) /
         (1.0 - outer.x * outer.y);
}
