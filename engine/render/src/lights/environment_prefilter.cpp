#include "lights/environment_prefilter.hpp"

#include <algorithm>
#include <numbers>

namespace gnomon::detail {
namespace {

constexpr float pi = std::numbers::pi_v<float>;
constexpr int finest_rows = 128;
constexpr int coarsest_rows = 4;

Vec3 direction_at(float u, float v) {
  const float azimuth = 2 * pi * (u - 0.5F);
  const float level = std::sin(pi * v);
  return {level * std::sin(azimuth), std::cos(pi * v), -level * std::cos(azimuth)};
}

float total_of(Vec3 power) { return power.r + power.g + power.b; }

/// GGX's distribution times the cosine, for a view along the normal, without its constant.
float lobe_weight(float cosine, float alpha) {
  const float bracket = (1 + cosine) / 2 * (alpha * alpha - 1) + 1;
  return std::max(cosine, 0.0F) / (bracket * bracket);
}

}  // namespace

EnvironmentPrefilter::EnvironmentPrefilter(const HdrImage& panorama) : panorama_(panorama) {
  for (int rows = finest_rows; rows >= coarsest_rows; rows /= 2)
    levels_.emplace_back(Size{2 * rows, rows});
  const auto add = [](Patch& sum, const Patch& part) {
    sum = {sum.power + part.power, sum.solid_angle + part.solid_angle, sum.center + part.center,
           sum.power_center + part.power_center};
  };

  // At least one sample for each texel of the image, and for each patch.
  const auto [width, height] = panorama.size;
  const int columns = width * ((2 * finest_rows - 1) / width + 1);
  const int rows = height * ((finest_rows - 1) / height + 1);
  for (int y = 0; y < rows; ++y) {
    const float v = (y + 0.5F) / rows;
    const float solid_angle = 2 * pi * pi * std::sin(pi * v) / columns / rows;
    for (int x = 0; x < columns; ++x) {
      const Vec3 direction = direction_at((x + 0.5F) / columns, v);
      const Vec3 power = texel(x / (columns / width), y / (rows / height)) * solid_angle;
      add(levels_[0].at(x * 2 * finest_rows / columns, y * finest_rows / rows),
          {power, solid_angle, direction * solid_angle, direction * total_of(power)});
    }
  }
  for (std::size_t i = 1; i < levels_.size(); ++i) {
    const Level& finer = levels_[i - 1];
    for (int y = 0; y < finer.size.height; ++y) {
      for (int x = 0; x < finer.size.width; ++x) add(levels_[i].at(x / 2, y / 2), finer.at(x, y));
    }
  }
  for (Level& level : levels_) {
    for (Patch& patch : level.pixels) {
      patch.center = glm::normalize(patch.center);
      const float total = total_of(patch.power);
      patch.power_center =
          total > 1e-30F ? glm::normalize(patch.power_center / total) : patch.center;
    }
  }
}

Vec3 EnvironmentPrefilter::texel(int x, int y) const {
  const Color& color = panorama_.at(x, y);
  const auto sane = [](float value) { return value > 0 ? std::min(value, 1e20F) : 0; };
  return {sane(color.r), sane(color.g), sane(color.b)};
}

Vec3 EnvironmentPrefilter::interpolated(Vec3 direction) const {
  const int width = panorama_.size.width;
  const int height = panorama_.size.height;
  const Vec2 at((std::atan2(direction.x, -direction.z) / (2 * pi) + 0.5F) * width - 0.5F,
                std::acos(std::clamp(direction.y, -1.0F, 1.0F)) / pi * height - 0.5F);
  const glm::ivec2 first = glm::floor(at);
  const Vec2 share = at - Vec2(first);
  const auto row = [&](int y) {
    y = std::clamp(y, 0, height - 1);
    return glm::mix(texel((first.x + width) % width, y), texel((first.x + 1) % width, y), share.x);
  };
  return glm::mix(row(first.y), row(first.y + 1), share.y);
}

void EnvironmentPrefilter::gather(int level, int x, int y, Vec3 axis, float alpha,
                                  Vec4& sum) const {
  const Patch& patch = levels_[level].at(x, y);
  const float cosine = glm::dot(axis, patch.center);
  const float side = pi / levels_[level].size.height;
  if (cosine < -side) return;
  const float lobe_scale_squared = 4 * alpha * alpha + 2 * (1 - cosine);
  if (level > 0 && side * side > 0.12F * lobe_scale_squared) {
    for (int i = 0; i < 4; ++i) gather(level - 1, 2 * x + i % 2, 2 * y + i / 2, axis, alpha, sum);
    return;
  }
  sum += Vec4(patch.power * lobe_weight(glm::dot(axis, patch.power_center), alpha),
              patch.solid_angle * lobe_weight(cosine, alpha));
}

Vec3 EnvironmentPrefilter::radiance(Vec3 direction, float roughness) const {
  if (roughness == 0) return interpolated(direction);
  Vec4 sum(0);
  const int top = static_cast<int>(levels_.size()) - 1;
  for (int y = 0; y < coarsest_rows; ++y) {
    for (int x = 0; x < 2 * coarsest_rows; ++x)
      gather(top, x, y, direction, roughness * roughness, sum);
  }
  return Vec3(sum) / sum.w;
}

Vec3 EnvironmentPrefilter::mean_radiance() const {
  Vec3 power(0);
  for (const Patch& patch : levels_.back().pixels) power += patch.power;
  return power / (4 * pi);
}

}  // namespace gnomon::detail
