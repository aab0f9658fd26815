// The first step of temporal anti-aliasing: where each pixel was in the view's last frame, and how far
// to trust what was there. After Karis, "High-Quality Temporal Supersampling", 2014.

#include "common/color.glsl"
#include "common/frame.glsl"

layout(binding = unit_source) uniform sampler2D picture;
layout(binding = unit_second_source) uniform sampler2D previous_traces;
layout(binding = unit_depth) uniform sampler2D z_buffer;
layout(binding = unit_motion) uniform sampler2D motion_buffer;  // See surface/motion.frag.glsl.

// The way back in pixels, the logarithm of the depth, and for how many frames it has been seen. The
// last has a quarter added for each frame that it may yet go missing.
layout(location = 0) out vec4 trace;
// The range of the colours around it, in YCoCg, where a box leaves out more hues than in RGB.
layout(location = 1) out vec4 low;
layout(location = 2) out vec4 high;

const float no_depth = 120.0;

float log_depth(float z) { return z > 0.0 ? log2(max(abs(depth_from_z(z)), 1e-9)) : no_depth; }

// The way back in pixels, and the logarithm of the depth there.
vec3 motion_at(ivec2 pixel, float z) {
  vec4 own = texelFetch(motion_buffer, pixel, 0);
  if (own.w > 0.0) return own.xyz;
  vec2 center = vec2(pixel) + 0.5;
  if (z == 0.0 && frame.perspective == 0.0) return vec3(0.0, 0.0, no_depth);
  // The sky is a direction, so the eye's step does not move it.
  vec4 clip = frame.previous_clip * (z > 0.0 ? vec4(position_at(center, depth_from_z(z)) + frame.eye_step.xyz, 1.0)
                                             : vec4(position_at(center, 1.0), 0.0));
  if (clip.w <= 0.0) return vec3(6e4);
  return vec3(clamp((clip.xy / clip.w + 1.0) / frame.pixel_to_ndc - center, -6e4, 6e4),
              z > 0.0 ? log_depth(clip.z / clip.w) : no_depth);
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  ivec2 last = textureSize(z_buffer, 0) - 1;
  // An edge moves with the nearer of the surfaces that meet there.
  ivec2 nearest = pixel;
  float nearest_z = -1.0;
  float zs[9];
  low = vec4(1.0);
  high = vec4(-1.0);
  for (int i = 0; i < 9; ++i) {
    ivec2 other = clamp(pixel + ivec2(i % 3, i / 3) - 1, ivec2(0), last);
    vec4 tap = ycocg_from_rgb(decode_picture(texelFetch(picture, other, 0)));
    low = min(low, tap);
    high = max(high, tap);
    float z = zs[i] = texelFetch(z_buffer, other, 0).x;
    if (z > nearest_z) {
      nearest_z = z;
      nearest = other;
    }
  }
  vec3 motion = motion_at(nearest, nearest_z);
  vec2 from = gl_FragCoord.xy + motion.xy;
  vec4 before = texelFetch(previous_traces, clamp(ivec2(from), ivec2(0), last), 0);

  // What was hidden then by something nearer, which moved another way, has no history.
  bool was_covered = before.z < motion.z - 0.02;
  float uncovered = was_covered ? smoothstep(0.3, 1.0, distance(before.xy, motion.xy)) : 0.0;
  bool was_in_view = from == clamp(from, vec2(0.0), vec2(last + 1));
  float frames = was_in_view ? min(floor(before.w * (1.0 - uncovered)) + 1.0, 64.0) : 1.0;

  // A wire that is thinner than a pixel falls between the samples now and then, and is not gone.
  int as_near = 0;
  for (int i = 0; i < 9; ++i) as_near += zs[i] > 0.99 * nearest_z ? 1 : 0;
  trace = vec4(motion.xy, log_depth(nearest_z), frames + (as_near <= 4 && nearest_z > 0.0 ? 0.5 : 0.0));
  if (was_covered && uncovered == 0.0 && frames > 1.0 && fract(before.w) > 0.0) {
    trace = vec4(before.xyz, frames + fract(before.w) - 0.25);
    low = vec4(-1.0);
    high = vec4(1.0);
  }
}
