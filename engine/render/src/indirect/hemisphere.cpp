#include "indirect/hemisphere.hpp"

#include <algorithm>
#include <cmath>

namespace gnomon::detail {

Bins<float> shares_of_bins(Vec3 normal) {
  constexpr int steps = 4;
  Bins<float> shares{};
  float sum = 0;
  for (int bin = 0; bin < bin_count; ++bin) {
    for (int i = 0; i < steps * steps; ++i) {
      const glm::ivec2 step(i % steps, i / steps);
      const Vec3 point = octahedron_at(place_in_bin(bin, (Vec2(step) + 0.5F) / float{steps}));
      // The cosine has one power of the length, and the solid angle three.
      shares[bin] += std::max(glm::dot(point, normal), 0.0F) / std::pow(glm::length(point), 4.0F);
    }
    sum += shares[bin];
  }
  for (float& share : shares) share /= sum;
  return shares;
}

const Bins<float>& upward_shares() {
  static const Bins<float> shares = shares_of_bins({0, 0, 1});
  return shares;
}

const Bins<Vec3>& bin_directions() {
  static const Bins<Vec3> directions = [] {
    Bins<Vec3> all;
    for (int bin = 0; bin < bin_count; ++bin)
      all[bin] = glm::normalize(octahedron_at(place_in_bin(bin, Vec2(0.5F))));
    return all;
  }();
  return directions;
}

}  // namespace gnomon::detail
