#include "gnomon/motion/internal/morph.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "gnomon/core/internal/triangulate.hpp"

namespace gnomon::detail {
namespace {

using Polyline = std::vector<Vec3>;

/// Each vertex's share of the way along the line. A closed one's start counts again at the end.
std::vector<double> shares_of_length(const Polyline& line, bool closed) {
  std::vector<double> shares(line.size() + (closed ? 1 : 0));
  for (std::size_t i = 1; i < shares.size(); ++i) {
    // The tiny term spaces the vertices of a line without length evenly.
    shares[i] = shares[i - 1] + glm::distance(line[i - 1], line[i % line.size()]) + 1e-12;
  }
  const double length = std::max(shares.back(), 1e-12);
  for (double& share : shares) share /= length;
  return shares;
}

/// `line` with as many vertices as `guide`. Each of its corners is paired with the guide's vertex
/// that is about as far along, and the edges between are divided as the guide's are.
Polyline subdivided_like(const Polyline& line, const Polyline& guide, bool closed) {
  if (line.size() == 1) return Polyline(guide.size(), line.front());
  const std::vector<double> own = shares_of_length(line, closed);
  const std::vector<double> wanted = shares_of_length(guide, closed);
  Polyline result;
  for (std::size_t corner = 1; corner < own.size(); ++corner) {
    const std::size_t start = result.size();
    const std::size_t latest = wanted.size() - (own.size() - corner);
    std::size_t end = corner + 1 == own.size() ? latest : start + 1;
    while (end < latest && wanted[end] + wanted[end + 1] < 2 * own[corner]) ++end;
    for (std::size_t i = start; i < end; ++i) {
      const double span = std::max(wanted[end] - wanted[start], 1e-30);
      const auto along = static_cast<float>((wanted[i] - wanted[start]) / span);
      result.push_back(glm::mix(line[corner - 1], line[corner % line.size()], along));
    }
  }
  if (!closed) result.push_back(line.back());
  return result;
}

DVec3 facing_of(const Polyline& ring) {
  return area_vector(std::vector<DVec3>(ring.begin(), ring.end()));
}

/// Restarts `ring` where its vertices have the least way to go, judged on a sample of them.
void restart_nearest(Polyline& ring, const Polyline& other) {
  const std::size_t count = ring.size();
  const std::size_t stride = std::max<std::size_t>(1, count / 32);
  std::size_t best = 0;
  float least = std::numeric_limits<float>::max();
  for (std::size_t shift = 0; shift < count; ++shift) {
    float travel = 0;
    for (std::size_t i = 0; i < count; i += stride) {
      const Vec3 way = ring[(i + shift) % count] - other[i];
      travel += glm::dot(way, way);
    }
    if (travel < least) {
      least = travel;
      best = shift;
    }
  }
  std::rotate(ring.begin(), ring.begin() + static_cast<std::ptrdiff_t>(best), ring.end());
}

}  // namespace

void match_vertices(Polyline& from, Polyline& to, bool closed) {
  if (from.empty() && to.empty()) return;
  if (from.empty()) from = {to.front()};
  if (to.empty()) to = {from.front()};
  if (closed && glm::dot(facing_of(from), facing_of(to)) < 0) std::ranges::reverse(from);
  if (from.size() < to.size()) from = subdivided_like(from, to, closed);
  if (to.size() < from.size()) to = subdivided_like(to, from, closed);
  if (closed) restart_nearest(from, to);
}

}  // namespace gnomon::detail
