// One mirrored ray for each glossy pixel of the G-buffer. Each block of 4×4 shares out the lobe.

#define HAS_BACKDROP
#include "indirect/read_gathered.glsl"
#include "indirect/screen_reflection.glsl"
#include "lighting/read_gbuffer.glsl"
#define GLSL_OUT(type) out type
#include "shared/probe_weights.glsl"

layout(location = 0) out vec4 reflection;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float z = backdrop_z_at(gl_FragCoord.xy);
  Surface surface = read_surface(pixel, depth_from_z(max(z, 1e-30)));
  reflection = vec4(0.0);
  if (z == 0.0 || surface.unlit || surface.roughness >= matte_roughness) return;

  float share = (float((pixel.x & 3) + 4 * (pixel.y & 3)) + 0.5) / 16.0;
  float alpha = surface.roughness * surface.roughness;
  float angle = 2.39996 * 16.0 * share;
  // GGX's slopes, without the long tail.
  vec2 slope = alpha * sqrt(share / (1.15 - share)) * vec2(cos(angle), sin(angle));
  vec3 direction = reflect(-towards_eye(surface.position), normalize(axes_around(surface.normal) * vec3(slope, 1.0)));
  direction -= 2.0 * min(dot(direction, surface.face_normal), 0.0) * surface.face_normal;
  float phase = mix(0.5, fract(share * 5.0), smoothstep(0.05, 0.15, surface.roughness));
  reflection = screen_reflection(surface, direction, 0.6 * surface.roughness, 2.0 * alpha, phase,
                                 gathered_light(pixel, surface).specular.a);
}
