// What all passes of a frame share. Mirrors FrameUniforms in frame_uniforms.hpp.
//
// Shading happens in "eye space": the world's axes, with the camera at the origin. Radiance is
// already multiplied by the exposure, so that it fits half floats.

layout(std140, binding = 0) uniform Frame {
  vec3 forward;
  float perspective;      // 1, or 0 when orthographic.
  vec3 right;             // To the picture's edge: at depth 1 in perspective.
  float pixel_size;       // Metres, likewise.
  vec3 up;
  float scene_depth;      // Of the farthest object.
  vec4 depth_from_z;      // depth = (x·z + y) / (z·z + w), for z from the depth buffer.
  vec4 cascade_plane;     // The depth that cascades split is dot(xyz, position) + w.
  vec2 pixel_to_ndc;
  int tiles_across;
  int sun_count;
  vec4 background;        // Premultiplied and linear.
  vec4 background_srgb;   // Premultiplied sRGB, as it is stored.
  vec3 zenith;
  float exposure;
  vec3 horizon;
  float ambient;          // Scales the light of the sky or the panorama.
  vec3 ground;
  float fog_density;
  vec3 fog_color;
  float unlit_exposure;   // The manual part of the exposure.
  vec4 sky_irradiance[3]; // A quadratic in the normal's y, over π.
  vec2 panorama_turn;     // Cosine and sine.
  float panorama_scale;
  int view;
  vec4 depth_error;
} frame;

const float pi = 3.14159265;

float depth_from_z(float z) {
  return (frame.depth_from_z.x * z + frame.depth_from_z.y) /
         (frame.depth_from_z.z * z + frame.depth_from_z.w);
}

// How far the view has widened at a depth.
float spread_at(float depth) { return frame.perspective > 0.0 ? depth : 1.0; }

vec3 position_at(vec2 pixel, float depth) {
  vec2 ndc = (pixel * frame.pixel_to_ndc - 1.0) * spread_at(depth);
  return frame.forward * depth + frame.right * ndc.x + frame.up * ndc.y;
}

vec3 towards_eye(vec3 position) {
  return frame.perspective > 0.0 ? -normalize(position) : -frame.forward;
}
