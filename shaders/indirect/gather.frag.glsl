// Looks up the probes for one pixel in four.

#include "indirect/probes.glsl"
#include "lighting/read_gbuffer.glsl"

layout(location = 0) out uvec4 diffuse_depth_normal;
#if GLOSSY
layout(location = 1) out vec4 specular;
#endif

void main() {
  ivec2 pixel = gathered_pixel(ivec2(gl_FragCoord.xy));
  float z = texelFetch(z_buffer, pixel, 0).x;
  float depth = 1e18;
  Indirect light = Indirect(vec4(0.0, 0.0, 0.0, frame.probe_openness), vec4(0.0, 0.0, 0.0, frame.probe_openness));
  vec3 normal = vec3(0.0);
  if (z > 0.0) {
    Surface surface = read_surface(pixel, depth_from_z(z));
    if (!surface.unlit) {
      depth = depth_from_z(z);
      normal = surface.normal;
      light = light_from_probes(surface);
    }
  }
  diffuse_depth_normal = uvec4(pack_light(light.diffuse), floatBitsToUint(depth), packSnorm4x8(vec4(normal, 0.0)));
#if GLOSSY
  specular = light.specular;
#endif
}
