#include "projection.hpp"

#include <cmath>
#include <numbers>

#include <glm/glm.hpp>

namespace atlas {
namespace {

/// Šavrič, Patterson and Jenny, "The Equal Earth map projection", 2018.
glm::dvec2 equal_earth(glm::dvec2 degrees) {
  constexpr double a1 = 1.340264;
  constexpr double a2 = -0.081106;
  constexpr double a3 = 0.000893;
  constexpr double a4 = 0.003796;
  const glm::dvec2 place = glm::radians(degrees);
  const double theta = std::asin(std::numbers::sqrt3 / 2 * std::sin(place.y));
  const double t2 = theta * theta;
  const double t6 = t2 * t2 * t2;
  const double slope = a1 + 3 * a2 * t2 + t6 * (7 * a3 + 9 * a4 * t2);
  return {2 * place.x * std::cos(theta) / (std::numbers::sqrt3 * slope),
          -theta * (a1 + a2 * t2 + t6 * (a3 + a4 * t2))};
}

/// The mean longitude of regions that lie together, and 0 for a whole world.
double central_meridian(const std::vector<Region>& regions) {
  glm::dvec2 sum(0);
  for (const Region& region : regions) {
    const double longitude = glm::radians(region.rings.front().front().x);
    sum += glm::dvec2(std::cos(longitude), std::sin(longitude));
  }
  const bool together = glm::length(sum) > 0.75 * static_cast<double>(regions.size());
  return together ? glm::degrees(std::atan2(sum.y, sum.x)) : 0;
}

/// Counts longitudes from the meridian, and keeps a ring whole where it crosses the date line.
void unwrap(gnomon::Ring& ring, double meridian) {
  double before = 0;
  double sum = 0;
  for (glm::dvec2& corner : ring) {
    before = corner.x = before + std::remainder(corner.x - meridian - before, 360);
    sum += corner.x;
  }
  const double turns = std::round(sum / static_cast<double>(ring.size()) / 360);
  for (glm::dvec2& corner : ring) corner.x -= 360 * turns;
  if (std::abs(ring.back().x - ring.front().x) < 180) return;
  const double pole = std::copysign(90, ring.front().y);  // It goes round one, as Antarctica does.
  ring.insert(ring.end(), {{ring.back().x, pole}, {ring.front().x, pole}, ring.front()});
}

}  // namespace

void project(std::vector<Region>& regions, glm::dvec2 room) {
  const double meridian = central_meridian(regions);
  glm::dvec2 low(HUGE_VAL);
  glm::dvec2 high(-HUGE_VAL);
  for (Region& region : regions) {
    for (gnomon::Ring& ring : region.rings) {
      unwrap(ring, meridian);
      for (glm::dvec2& corner : ring) {
        corner = equal_earth(corner);
        low = glm::min(low, corner);
        high = glm::max(high, corner);
      }
    }
  }
  const glm::dvec2 scales = room / glm::max(high - low, 1e-12);
  for (Region& region : regions) {
    for (gnomon::Ring& ring : region.rings) {
      for (glm::dvec2& corner : ring)
        corner = (corner - (low + high) / 2.0) * std::min(scales.x, scales.y);
    }
  }
}

}  // namespace atlas
