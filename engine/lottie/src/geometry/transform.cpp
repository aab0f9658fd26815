#include "geometry/transform.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace gnomon::lottie {
namespace {

Vec3 keyframed_position(const Transform& transform, double time) {
  const auto* split = transform.split_position.get();
  if (split == nullptr) return value_at(transform.position, time);
  return {value_at(split->x, time), value_at(split->y, time), value_at(split->z, time)};
}

Vec3 position_of(const Transform& transform, const Sampler& sample) {
  const auto* split = transform.split_position.get();
  return sample.vector(split != nullptr ? Vec3{sample(split->x), sample(split->y), sample(split->z)}
                                        : sample(transform.position),
                       &transform.position);
}

/// The anchor, scale, skew and rotation: all of a transform but its position.
Affine pose_of(Vec2 anchor, Vec2 scale, float skew, float skew_axis, float rotation) {
  const Vec2 offset = -anchor * scale;
  Affine pose{scale.x, 0, 0, scale.y, offset.x, offset.y};
  if (skew != 0) pose = skewing(skew, skew_axis) * pose;
  return rotation != 0 ? Affine::rotation(degrees(rotation)) * pose : pose;
}

Affine pose_of(const Transform& transform, const Sampler& sample) {
  const Vec2 anchor = sample.vector(transform.anchor);
  const Vec2 scale = sample.vector(transform.scale);
  const float skew = sample(transform.skew);
  const float skew_axis = sample(transform.skew_axis);
  return pose_of(anchor, scale, skew, skew_axis, sample.number(transform.rotation));
}

/// The direction of travel, which outside the keyframes is that at the nearer end.
Angle heading_of(const Transform& transform, double time) {
  double first = HUGE_VAL;
  double last = -HUGE_VAL;
  const auto include = [&](const auto& animated) {
    if (!animated.is_animated()) return;
    first = std::min(first, animated.keyframes.front().time);
    last = std::max(last, animated.keyframes.back().time);
  };
  include(transform.position);
  if (transform.split_position) {
    include(transform.split_position->x);
    include(transform.split_position->y);
  }
  if (!(first < last)) return {};
  // An eased start moves too little at first for floats to show which way.
  Vec2 step{0};
  for (double span = 0.02; span < 2 && detail::length(step) < 0.02F; span *= 2) {
    const double start = std::max(std::min(time - span / 2, last - span), first);
    step = keyframed_position(transform, start + span) - keyframed_position(transform, start);
  }
  return radians(std::atan2(step.y, step.x));
}

TransformValues values_of(const Layer& layer, const Sampler& sample) {
  const Transform& transform = layer.transform;
  const Transform::Tilt* const tilt = transform.tilt.get();
  return {.anchor = sample.vector(transform.anchor),
          .position = position_of(transform, sample),
          .scale = sample.vector(transform.scale),
          .rotation = {tilt != nullptr ? sample(tilt->x) : 0, tilt != nullptr ? sample(tilt->y) : 0,
                       sample.number(transform.rotation)},
          .orientation = tilt != nullptr ? sample(tilt->orientation) : Vec3(0),
          .skew = sample(transform.skew),
          .skew_axis = sample(transform.skew_axis),
          .heading = layer.auto_orient ? heading_of(transform, sample.time) : Angle()};
}

}  // namespace

Mat4 spatial_matrix(const TransformValues& values) {
  const Affine pose =
      pose_of(values.anchor, values.scale, values.skew, values.skew_axis, values.rotation.z);
  Mat4 matrix{{pose.a, pose.b, 0, 0},
              {pose.c, pose.d, 0, 0},
              {0, 0, values.scale.z, 0},
              {pose.tx, pose.ty, -values.anchor.z * values.scale.z, 1}};
  const auto turn = [&](Angle angle, Vec3 axis) {
    if (angle != Angle()) matrix = glm::rotate(Mat4(1), angle.radians(), axis) * matrix;
  };
  turn(degrees(values.rotation.y), {0, 1, 0});
  turn(degrees(values.rotation.x), {1, 0, 0});
  turn(degrees(values.orientation.z), {0, 0, 1});
  turn(degrees(values.orientation.y), {0, 1, 0});
  turn(degrees(values.orientation.x), {1, 0, 0});
  turn(values.heading, {0, 0, 1});
  matrix[3] += Vec4(values.position, 0);
  return matrix;
}

/// Unlike a layer's transform, the effect skews after it rotates, and along the other axis.
Affine effect_matrix(const TransformEffect& effect, const Sampler& sample) {
  const float scale_y = sample(effect.scale_y);
  const Vec2 scale{sample(effect.uniform) == 1 ? scale_y : sample(effect.scale_x), scale_y};
  return Affine::translation(sample(effect.position)) *
         skewing(sample(effect.skew), sample(effect.skew_axis) + 90) *
         pose_of(sample(effect.anchor), scale, 0, 0, sample(effect.rotation));
}

Affine skewing(float skew, float axis) {
  const Affine shear{1, 0, -std::tan(degrees(skew).radians()), 1, 0, 0};
  return Affine::rotation(degrees(-axis)) * shear * Affine::rotation(degrees(axis));
}

Affine flat_matrix(const Transform& transform, const Sampler& sample) {
  if (transform.fixed && sample.overrides == nullptr) return *transform.fixed;
  return Affine::translation(position_of(transform, sample)) * pose_of(transform, sample);
}

Affine flat_matrix(const Layer& layer, const Sampler& sample) {
  const Transform& transform = layer.transform;
  if (!layer.auto_orient) return flat_matrix(transform, sample);
  return Affine::translation(position_of(transform, sample)) *
         Affine::rotation(heading_of(transform, sample.time)) * pose_of(transform, sample);
}

Affine projected_matrix(const std::vector<Layer>& layers, int index, const Sampler& sample) {
  Mat4 m(1);
  for (; index != Layer::none; index = layers[index].parent) {
    m = spatial_matrix(values_of(layers[index], sample)) * m;
  }
  return {m[0].x, m[0].y, m[1].x, m[1].y, m[3].x, m[3].y};
}

}  // namespace gnomon::lottie
