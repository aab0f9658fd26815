// What all passes of a frame share.
//
// Shading happens in "eye space": the world's axes, with the camera at the origin. Radiance is
// already multiplied by the exposure, so that it fits half floats.

#ifdef FLAT_UNIFORMS  // See flat_uniforms.glsl.
#define FRAME_STORAGE struct
#else
#define FRAME_STORAGE layout(std140, binding = block_frame) uniform
#endif

FRAME_STORAGE Frame {
#include "shared/frame_block.glsl"
} frame;

const float pi = 3.14159265;

float depth_from_z(float z) {
  return (frame.depth_from_z.x * z + frame.depth_from_z.y) /
         (frame.depth_from_z.z * z + frame.depth_from_z.w);
}

// How far the view has widened at a depth.
float spread_at(float depth) { return frame.perspective > 0.0 ? depth : 1.0; }

vec2 ndc_at(vec2 pixel) { return pixel * frame.pixel_to_ndc + frame.ndc_origin; }

vec3 position_at(vec2 pixel, float depth) {
  vec2 ndc = ndc_at(pixel) * spread_at(depth);
  return frame.forward * depth + frame.right * ndc.x + frame.up * ndc.y;
}

vec2 pixel_showing(vec3 position) {
  vec2 ndc = vec2(dot(position, frame.right) / dot(frame.right, frame.right),
                  dot(position, frame.up) / dot(frame.up, frame.up));
  return (ndc / max(spread_at(dot(position, frame.forward)), 1e-20) - frame.ndc_origin) / frame.pixel_to_ndc;
}

vec3 towards_eye(vec3 position) {
  return frame.perspective > 0.0 ? -normalize(position) : -frame.forward;
}
