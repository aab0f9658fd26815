#include "geometry/transform.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace gnomon::lottie {
namespace {

Vec3 own_position(const Transform& transform, double time) {
  const auto* split = transform.split_position.get();
  if (split == nullptr) return value_at(transform.position, time);
  return {value_at(split->x, time), value_at(split->y, time), value_at(split->z, time)};
}

Vec3 position_of(const Transform& transform, const Sampler& sample) {
  return sample.vector(own_position(transform, sample.time), &transform.position);
}

/// All that comes before the position.
Affine pose_of(const Transform& transform, const Sampler& sample) {
  const Vec2 scale = sample.vector(transform.scale);
  const Vec2 offset = -Vec2(sample.vector(transform.anchor)) * scale;
  Affine pose{scale.x, 0, 0, scale.y, offset.x, offset.y};
  if (const float skew = sample(transform.skew); skew != 0) {
    pose = skewing(skew, sample(transform.skew_axis)) * pose;
  }
  const float rotation = sample.number(transform.rotation);
  return rotation != 0 ? Affine::rotation(degrees(rotation)) * pose : pose;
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
    step = own_position(transform, start + span) - own_position(transform, start);
  }
  return radians(std::atan2(step.y, step.x));
}

Mat4 spatial_matrix(const Layer& layer, const Sampler& sample) {
  const Transform& transform = layer.transform;
  const Affine pose = pose_of(transform, sample);
  const float depth_scale = sample(transform.scale).z;
  Mat4 matrix{{pose.a, pose.b, 0, 0},
              {pose.c, pose.d, 0, 0},
              {0, 0, depth_scale, 0},
              {pose.tx, pose.ty, -sample(transform.anchor).z * depth_scale, 1}};
  const auto turn = [&](Angle angle, Vec3 axis) {
    if (angle != Angle()) matrix = glm::rotate(Mat4(1), angle.radians(), axis) * matrix;
  };
  if (transform.tilt) {
    const Vec3 orientation = sample(transform.tilt->orientation);
    turn(degrees(sample(transform.tilt->y)), {0, 1, 0});
    turn(degrees(sample(transform.tilt->x)), {1, 0, 0});
    turn(degrees(orientation.z), {0, 0, 1});
    turn(degrees(orientation.y), {0, 1, 0});
    turn(degrees(orientation.x), {1, 0, 0});
  }
  if (layer.auto_orient) turn(heading_of(transform, sample.time), {0, 0, 1});
  matrix[3] += Vec4(position_of(transform, sample), 0);
  return matrix;
}

}  // namespace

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
    m = spatial_matrix(layers[index], sample) * m;
  }
  return {m[0].x, m[0].y, m[1].x, m[1].y, m[3].x, m[3].y};
}

}  // namespace gnomon::lottie
