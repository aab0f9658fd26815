// The sky or the panorama, wherever nothing else was drawn.

#include "lighting/environment.glsl"
#include "lighting/light_data.glsl"

layout(location = 0) out vec4 color;

vec3 sun_and_halo(vec3 direction) {
  Sun sun = first_sun();
  float off_axis = distance(direction, -sun.direction);  // About the angle.
  float radius = max(sun.tan_radius, 0.002);
  float disc = 1.0 - smoothstep(radius - 0.002, radius + 0.002, off_axis);
  float halo = 0.25 * exp(-off_axis * 14.0) + 0.07 * exp(-off_axis * 2.5);
  return sun.illuminance * (12.0 * disc * step(0.0, direction.y) + halo * smoothstep(-0.1, 0.0, direction.y));
}

void main() {
  // Parallel rays would show one colour, so an orthographic camera gets a lens for the backdrop.
  vec2 ndc = ndc_at(gl_FragCoord.xy);
  if (frame.perspective == 0.0) ndc *= 0.4 / length(frame.up);
  vec3 direction = normalize(frame.forward + frame.right * ndc.x + frame.up * ndc.y);
  vec3 radiance = environment_radiance(direction, 0.0);
#if SUN_IN_SKY
  radiance += sun_and_halo(direction);
#endif
  color = vec4(min(radiance, 6e4), 1.0);
}
