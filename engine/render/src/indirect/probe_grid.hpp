#pragma once

#include <cmath>

#include "gnomon/scene/internal/aabb.hpp"

#include "hash.hpp"

namespace gnomon::detail {

/// A point of one level's grid, whose cells are 2^level metres a side. It names the *cell* whose
/// least corner it is, and the *site* around it: a cube of the same size, whose surfaces get
/// probes. A pixel takes its light from the sites at the eight corners of its cell.
struct GridPoint {
  glm::ivec3 index{0};
  int level = 0;

  /// Shifted by thirds, the levels still nest, and no plane at a round number bounds a cell.
  static float shift_of(int level) { return level % 2 != 0 ? 1.0F / 3 : 2.0F / 3; }
  static GridPoint cell_at(Vec3 point, int level) {
    return {glm::floor(point * std::ldexp(1.0F, -level) + shift_of(level)), level};
  }
  static GridPoint site_at(Vec3 point, int level) {
    return cell_at(point + std::ldexp(0.5F, level), level);
  }

  float size() const { return std::ldexp(1.0F, level); }
  Vec3 position() const { return (Vec3(index) - shift_of(level)) * size(); }
  Aabb cell() const { return {position(), position() + size()}; }
  Aabb site() const { return {position() - size() / 2, position() + size() / 2}; }

  /// `i` is 0 to 7, with a bit for each axis.
  GridPoint corner(int i) const { return {index + glm::ivec3(i & 1, i >> 1 & 1, i >> 2), level}; }
  GridPoint child(int i) const {
    return GridPoint{2 * index - (level % 2 != 0 ? 0 : 1), level - 1}.corner(i);
  }

  friend bool operator==(const GridPoint&, const GridPoint&) = default;
  struct Hash {
    std::size_t operator()(const GridPoint& point) const {
      const glm::uvec4 bits(point.index, point.level);
      return mix_hash(mix_hash(0, std::uint64_t{bits.x} << 32 | bits.y),
                      std::uint64_t{bits.z} << 32 | bits.w);
    }
  };
};

/// The finest level that floats resolve at a point.
inline int finest_level_at(Vec3 point) {
  const Vec3 reach = glm::abs(point);
  return std::ilogb(std::max({reach.x, reach.y, reach.z, 1e-12F})) - 17;
}

}  // namespace gnomon::detail
