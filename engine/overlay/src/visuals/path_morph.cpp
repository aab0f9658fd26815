#include "visuals/path_morph.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "gnomon/motion/internal/morph.hpp"
#include "gnomon/vector/internal/cubic.hpp"

namespace gnomon::overlay {
namespace {

struct Contour {
  std::vector<Vec3> vertices;
  bool closed = false;
};

void flatten_cubic(const Vec2* p, float tolerance, std::vector<Vec3>& vertices) {
  const detail::Cubic curve{p[0], p[1], p[2], p[3]};
  const int steps = curve.steps(tolerance);
  for (int step = 1; step <= steps; ++step)
    vertices.emplace_back(curve.at(static_cast<float>(step) / steps), 0);
}

std::vector<Contour> flatten(const Path& path) {
  const float tolerance = std::max(glm::length(path.bounds().size()) / 4000, 1e-6F);
  std::vector<Contour> contours;
  const Vec2* point = path.points().data();
  for (const Path::Verb verb : path.verbs()) {
    if (verb == Path::Verb::move) contours.emplace_back();
    std::vector<Vec3>& vertices = contours.back().vertices;
    if (verb == Path::Verb::close) {
      contours.back().closed = true;
      if (vertices.size() > 1 && vertices.back() == vertices.front()) vertices.pop_back();
    } else if (verb == Path::Verb::cubic) {
      flatten_cubic(point - 1, tolerance, vertices);
      point += 3;
    } else {
      vertices.emplace_back(*point++, 0);
    }
  }
  return contours;
}

bool clockwise(const Contour& contour) {
  float area = 0;
  for (std::size_t i = 0; i < contour.vertices.size(); ++i) {
    area += glm::cross(contour.vertices[i], contour.vertices[(i + 1) % contour.vertices.size()]).z;
  }
  return area >= 0;
}

Contour centre_of(const Contour& contour) {
  const Vec3 sum = std::accumulate(contour.vertices.begin(), contour.vertices.end(), Vec3(0));
  return {{sum / static_cast<float>(contour.vertices.size())}, contour.closed};
}

void append(Path& path, const Contour& contour, bool closed) {
  path.move_to(contour.vertices.front());
  for (std::size_t i = 1; i < contour.vertices.size(); ++i) path.line_to(contour.vertices[i]);
  if (closed) path.close();
}

}  // namespace

PathMorph::PathMorph(const Path& from, const Path& to) {
  if (std::ranges::equal(from.verbs(), to.verbs())) {
    from_ = from;
    to_ = to;
    return;
  }
  std::vector<Contour> starts = flatten(from);
  std::vector<Contour> ends = flatten(to);
  // Turning all contours round together keeps the holes.
  if (!starts.empty() && !ends.empty() && starts[0].closed && ends[0].closed &&
      clockwise(starts[0]) != clockwise(ends[0])) {
    for (Contour& contour : starts) std::ranges::reverse(contour.vertices);
  }
  while (starts.size() < ends.size()) starts.push_back(centre_of(ends[starts.size()]));
  while (ends.size() < starts.size()) ends.push_back(centre_of(starts[ends.size()]));
  for (std::size_t i = 0; i < starts.size(); ++i) {
    const bool closed = starts[i].closed && ends[i].closed;
    for (Contour* contour : {&starts[i], &ends[i]}) {
      if (contour->closed && !closed) contour->vertices.push_back(contour->vertices.front());
    }
    detail::match_vertices(starts[i].vertices, ends[i].vertices, closed);
    append(from_, starts[i], closed);
    append(to_, ends[i], closed);
  }
}

void PathMorph::evaluate(float progress, Path& result) const {
  result.clear();
  std::size_t next = 0;
  const auto at = [&](std::size_t i) {
    return glm::mix(from_.points()[i], to_.points()[i], progress);
  };
  for (const Path::Verb verb : from_.verbs()) {
    switch (verb) {
      case Path::Verb::move: result.move_to(at(next++)); break;
      case Path::Verb::line: result.line_to(at(next++)); break;
      case Path::Verb::close: result.close(); break;
      case Path::Verb::cubic:
        result.cubic_to(at(next), at(next + 1), at(next + 2));
        next += 3;
        break;
    }
  }
}

}  // namespace gnomon::overlay
