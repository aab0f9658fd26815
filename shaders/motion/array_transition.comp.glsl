// value = to + a (from - to) + b start_velocity, four floats at a time. ArrayState::value is the
// same on the CPU.

layout(local_size_x = array_group_size) in;

layout(std430, binding = storage_values) writeonly buffer Values { vec4 values[]; };
layout(std430, binding = storage_from) readonly buffer From { vec4 from[]; };
layout(std430, binding = storage_to) readonly buffer To { vec4 to[]; };
#if HAS_VELOCITY
layout(std430, binding = storage_velocity) readonly buffer Velocity { vec4 start_velocity[]; };
#endif

uniform uint vector_count;

#if ITEM_CLOCKS
layout(std430, binding = storage_clocks) readonly buffer Clocks { vec2 start_and_curve[]; };
layout(std430, binding = storage_curves) readonly buffer Curves { vec4 curves[]; };

uniform float time;
uniform uvec3 width_items_steps;

vec2 weights_of(uint float_index) {
  uint item = min(float_index / width_items_steps.x, width_items_steps.y - 1u);
  uint steps = width_items_steps.z;
  float elapsed = time - start_and_curve[item].x;
  uint curve = uint(start_and_curve[item].y) * (steps + 2u);
  float duration = curves[curve].x;
  if (elapsed < 0.0) return vec2(1.0, 0.0);
  if (elapsed >= duration) return vec2(0.0);
  float place = elapsed / duration * float(steps);
  uint index = min(uint(place), steps - 1u);
  vec4 before = curves[curve + 1u + index];
  vec4 change = curves[curve + 2u + index] - before;
  float share = place - float(index);
  float sag = share * (1.0 - share) * duration / float(2u * steps);
  return before.xy + change.xy * share - change.zw * sag;
}
#else
uniform vec2 weights;

vec2 weights_of(uint float_index) { return weights; }
#endif

void main() {
  uint i = gl_GlobalInvocationID.x;
  if (i >= vector_count) return;
  mat2x4 ab = transpose(mat4x2(weights_of(4u * i), weights_of(4u * i + 1u),
                               weights_of(4u * i + 2u), weights_of(4u * i + 3u)));
  vec4 target = to[i];
  vec4 value = target + ab[0] * (from[i] - target);
#if HAS_VELOCITY
  value += ab[1] * start_velocity[i];
#endif
  values[i] = value;
}
