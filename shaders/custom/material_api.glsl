// Goes before a material's shader.

#include "custom/common.glsl"
#include "surface/layers.glsl"

struct Vertex {
  vec3 position;
  vec3 normal;
  vec2 uv;
  vec4 color;
  vec4 custom;
  vec3 world_position;
};

struct Surface {
  vec3 color;
  float alpha;
  vec3 normal;
  float metallic;
  float roughness;
  float occlusion;
  vec3 emissive;
  vec3 position;
  vec3 world_position;
  vec3 to_eye;
  vec2 uv;
  vec4 custom;
  gnomon_Layers layers;
  vec2 screen_uv;
  float depth;
};

// Both stages compile the whole shader, so what only fragments have needs a stand-in for vertices.
#ifdef GNOMON_VERTEX_STAGE
#define discard
#define dFdx(value) (value)
#define dFdy(value) (value)
#define fwidth(value) (value)
#define gl_FragCoord vec4(0.0)
#define gl_FrontFacing true
#endif
