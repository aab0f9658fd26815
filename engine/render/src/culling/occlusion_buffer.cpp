#include "culling/occlusion_buffer.hpp"

#include <algorithm>
#include <cmath>

#include <glm/matrix.hpp>

namespace gnomon::detail {
namespace {

constexpr double cells_in_a_picture = 256 * 128;
constexpr float untouched = 2;  // Nearer than the near plane.
// For the GPU's rounding, which is not the CPU's: in cells, and as a share of the depth.
constexpr float edge_margin = 1.0F / 16;
constexpr float depth_margin = 1e-3F;

/// The cell that holds a coordinate: -1 or `count` for one outside.
template <class Real>
int cell_holding(Real coordinate, int count) {
  return static_cast<int>(
             std::min(std::max(Real{0}, coordinate + 1), static_cast<Real>(count + 1))) -
         1;
}

}  // namespace

void OcclusionBuffer::clear(const CameraView& view) {
  const double pixels_a_side = std::max(std::sqrt(view.size.area() / cells_in_a_picture), 2.0);
  const auto cells_for = [&](int pixels) {
    return tile_side * std::max(static_cast<int>(pixels / pixels_a_side) / tile_side, 1);
  };
  width_ = cells_for(view.size.width);
  height_ = cells_for(view.size.height);
  cells_.assign(std::size_t{1} * width_ * height_, 0);
  tiles_.assign(cells_.size() / tile_side / tile_side, 0);
  occluder_.resize(cells_.size(), untouched);
  occluder_rows_.assign(height_, {width_, -1});
  polygon_rows_ = occluder_rows_;
  corners_.reserve(3 * OccluderMesh::most_triangles);

  const Vec2 half = Vec2(width_, height_) / 2.0F;
  eye_ = view.eye;
  cells_from_eye_ =
      Mat4({half.x, 0, 0, 0}, {0, half.y, 0, 0}, {0, 0, 1, 0}, {half, 0, 1}) * view.clip_from_eye();
}

// The triangles lower each cell that they touch to their farthest depth in it. The outline then
// clears the cells that it crosses, which leaves those that are filled.
void OcclusionBuffer::draw(const OccluderMesh& mesh, const std::array<Vec4, 3>& scene_from_mesh,
                           Faces faces) {
  glm::dmat4 placed = glm::transpose(
      Mat4(scene_from_mesh[0], scene_from_mesh[1], scene_from_mesh[2], {0, 0, 0, 1}));
  placed[3] -= glm::dvec4(eye_, 0);
  placed = glm::dmat4(cells_from_eye_) * placed;
  corners_.clear();
  for (const Vec3 corner : mesh.corners) corners_.push_back(placed * glm::dvec4(corner, 1));

  // 1 for anticlockwise. Olano and Greer, "Triangle Scan Conversion using 2D Homogeneous
  // Coordinates", 1997.
  std::array<int, OccluderMesh::most_triangles + 1> winding{};
  const auto corners_of = [&](const OccluderMesh::Triangle& triangle) {
    return std::array{corners_[triangle.corners[0]], corners_[triangle.corners[1]],
                      corners_[triangle.corners[2]]};
  };
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    const auto [a, b, c] = corners_of(mesh.triangles[i]);
    const double turn = glm::determinant(glm::dmat3(a.x, a.y, a.w, b.x, b.y, b.w, c.x, c.y, c.w));
    winding[i] = turn > 0 && faces != Faces::clockwise       ? 1
                 : turn < 0 && faces != Faces::anticlockwise ? -1
                                                             : 0;
  }
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) {
    if (winding[i] == 0) continue;
    const auto [a, b, c] = mesh.triangles[i].neighbours;
    draw_triangle(corners_of(mesh.triangles[i]),
                  {winding[a] != winding[i], winding[b] != winding[i], winding[c] != winding[i]});
  }
  merge_occluder();
}

// It is cut at the near plane first, and that cut is an outline too.
void OcclusionBuffer::draw_triangle(const std::array<glm::dvec4, 3>& corners,
                                    std::array<bool, 3> is_outline) {
  std::array<DVec3, 4> polygon{};
  std::array<bool, 4> starts_outline{};
  std::size_t count = 0;
  const auto add = [&](const glm::dvec4& corner, bool outline) {
    polygon[count] = DVec3(corner) / corner.w;
    starts_outline[count++] = outline;
  };
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::dvec4& from = corners[i];
    const glm::dvec4& to = corners[(i + 1) % 3];
    const double from_depth = from.w - from.z;
    const double to_depth = to.w - to.z;
    if (from_depth > 0) add(from, is_outline[i]);
    if ((from_depth > 0) != (to_depth > 0))
      add(glm::mix(from, to, from_depth / (from_depth - to_depth)),
          from_depth > 0 || is_outline[i]);
  }
  if (count == 0) return;

  fill(std::span(polygon).first(count));
  for (std::size_t i = 0; i < count; ++i) {
    if (!starts_outline[i]) continue;
    trace(polygon[i], polygon[(i + 1) % count], edge_margin, [&](int row, Span crossed) {
      crossed = {std::max(crossed.first, 0), std::min(crossed.last, width_ - 1)};
      for (int x = crossed.first; x <= crossed.last; ++x) occluder_[row * width_ + x] = 0;
      occluder_rows_[row] = {std::min(occluder_rows_[row].first, crossed.first),
                             std::max(occluder_rows_[row].last, crossed.last)};
    });
  }
}

// Calls `visit(row, span)` for the cells within `margin` of an edge. A span may lie just outside.
template <class Visit>
void OcclusionBuffer::trace(DVec3 from, DVec3 to, double margin, const Visit& visit) const {
  if (from.y > to.y) std::swap(from, to);
  const bool level = to.y - from.y < 1e-9;
  const double slope = level ? 0 : (to.x - from.x) / (to.y - from.y);
  const int last = std::min(cell_holding(to.y + margin, height_), height_ - 1);
  for (int row = std::max(cell_holding(from.y - margin, height_), 0); row <= last; ++row) {
    const double enters = from.x + slope * std::max(row - margin - from.y, 0.0);
    const double leaves = to.x - slope * std::max(to.y - (row + 1 + margin), 0.0);
    visit(row, Span{cell_holding(std::min(enters, leaves) - margin, width_),
                    cell_holding(std::max(enters, leaves) + margin, width_)});
  }
}

void OcclusionBuffer::fill(std::span<const DVec3> polygon) {
  Span rows{height_, -1};
  double farthest = 1;
  DVec3 normal(0);
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const DVec3& next = polygon[(i + 1) % polygon.size()];
    farthest = std::min(farthest, next.z);
    normal += glm::cross(polygon[i] - polygon[0], next - polygon[0]);
    trace(polygon[i], next, 0, [&](int row, Span crossed) {
      polygon_rows_[row] = {std::min(polygon_rows_[row].first, crossed.first),
                            std::max(polygon_rows_[row].last, crossed.last)};
      rows = {std::min(rows.first, row), std::max(rows.last, row)};
    });
  }
  // The plane's depth at the farthest corner of the first cell. A sliver has no plane to speak of.
  const bool has_plane = std::abs(normal.z) > 1e-3;
  const glm::dvec2 slope = has_plane ? -glm::dvec2(normal) / normal.z : glm::dvec2(0);
  const double start = has_plane ? polygon[0].z - glm::dot(slope, glm::dvec2(polygon[0])) +
                                       std::min(slope.x, 0.0) + std::min(slope.y, 0.0)
                                 : farthest;
  const auto least = static_cast<float>(farthest);
  const auto step = static_cast<float>(slope.x);
  for (int row = rows.first; row <= rows.last; ++row) {
    Span span = std::exchange(polygon_rows_[row], {width_, -1});
    span = {std::max(span.first, 0), std::min(span.last, width_ - 1)};
    const auto z = static_cast<float>(start + slope.y * row + slope.x * span.first);
    float* const cells = &occluder_[std::size_t{1} * row * width_];
    for (int x = span.first; x <= span.last; ++x)
      cells[x] = std::min(cells[x], std::max(z + step * static_cast<float>(x - span.first), least));
    occluder_rows_[row] = {std::min(occluder_rows_[row].first, span.first),
                           std::max(occluder_rows_[row].last, span.last)};
  }
}

void OcclusionBuffer::merge_occluder() {
  for (int row = 0; row < height_; ++row) {
    const Span span = std::exchange(occluder_rows_[row], {width_, -1});
    for (int i = row * width_ + span.first; i <= row * width_ + span.last; ++i) {
      const float z = std::exchange(occluder_[i], untouched);
      cells_[i] = std::max(cells_[i], z < untouched ? z : 0);
    }
  }
}

void OcclusionBuffer::finish() {
  std::ranges::fill(tiles_, untouched);
  for (int row = 0; row < height_; ++row) {
    for (int x = 0; x < width_; x += tile_side) {
      const auto first = cells_.begin() + std::ptrdiff_t{row} * width_ + x;
      float& tile = tiles_[(row / tile_side * width_ + x) / tile_side];
      tile = std::min(tile, *std::min_element(first, first + tile_side));
    }
  }
}

bool OcclusionBuffer::hides(const Aabb& box) const {
  const Vec3 size = box.max - box.min;
  const Vec4 first = cells_from_eye_ * Vec4(box.min - eye_, 1);
  const std::array<Vec4, 3> edges{cells_from_eye_[0] * size.x, cells_from_eye_[1] * size.y,
                                  cells_from_eye_[2] * size.z};
  Aabb seen;
  for (const Vec4& on_line : {first, first + edges[0]}) {
    for (const Vec4& on_face : {on_line, on_line + edges[1]}) {
      for (const Vec4& corner : {on_face, on_face + edges[2]}) {
        if (!(corner.z < corner.w)) return false;  // Before the near plane.
        seen.include(Vec3(corner) * (1 / corner.w));
      }
    }
  }
  const auto span_of = [](float low, float high, int count) {
    return Span{std::clamp(cell_holding(low - edge_margin, count), 0, count - 1),
                std::clamp(cell_holding(high + edge_margin, count), 0, count - 1)};
  };
  return hides(span_of(seen.min.x, seen.max.x, width_), span_of(seen.min.y, seen.max.y, height_),
               std::max(seen.max.z, 0.0F) * (1 + depth_margin));
}

bool OcclusionBuffer::hides(Span columns, Span rows, float z) const {
  const auto within = [](Span span, int tile) {
    return Span{std::max(span.first, tile * tile_side),
                std::min(span.last, (tile + 1) * tile_side - 1)};
  };
  for (int tile_y = rows.first / tile_side; tile_y <= rows.last / tile_side; ++tile_y) {
    for (int tile_x = columns.first / tile_side; tile_x <= columns.last / tile_side; ++tile_x) {
      if (tiles_[tile_y * width_ / tile_side + tile_x] > z) continue;
      for (auto [y, top] = within(rows, tile_y); y <= top; ++y) {
        for (auto [x, right] = within(columns, tile_x); x <= right; ++x) {
          if (!(cells_[y * width_ + x] > z)) return false;
        }
      }
    }
  }
  return true;
}

}  // namespace gnomon::detail
