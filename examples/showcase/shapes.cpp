#include "shapes.hpp"

#include <cmath>

namespace showcase {
namespace {

/// Joins copies of an outline into a skin. `place(copy, point)` says where each point goes.
template <class Place>
gn::Mesh loft(std::initializer_list<gn::Vec2> outline, int copies, bool capped, Place place) {
  gn::MeshData data;
  for (int copy = 0; copy < copies; ++copy) {
    for (const gn::Vec2 point : outline) data.positions.push_back(place(copy, point));
  }
  const auto points = static_cast<std::uint32_t>(outline.size());
  const std::uint32_t last = (copies - 1) * points;
  for (std::uint32_t first = 0; first < last; first += points) {
    for (std::uint32_t i = 0; i + (capped ? 0 : 1) < points; ++i) {
      const std::uint32_t a = first + i;
      const std::uint32_t b = first + (i + 1) % points;
      data.indices.insert(data.indices.end(), {a, a + points, b + points, a, b + points, b});
    }
  }
  for (std::uint32_t i = 1; capped && i + 1 < points; ++i) {
    data.indices.insert(data.indices.end(), {0, i, i + 1, last, last + i + 1, last + i});
  }
  return gn::mesh(std::move(data));
}

}  // namespace

gn::DVec3 polar(double radius, gn::Angle bearing, double height) {
  return {radius * std::sin(bearing.radians()), height, radius * std::cos(bearing.radians())};
}

gn::Mesh revolve(std::initializer_list<gn::Vec2> profile, int segments, gn::Angle sweep) {
  const bool whole = sweep == 360_deg;
  return loft(profile, segments + 1, !whole, [&](int step, gn::Vec2 point) {
    return gn::Vec3(polar(point.x, sweep * (whole ? step % segments : step) / segments, point.y));
  });
}

gn::Mesh ring(float inner, float outer, float height, gn::Angle sweep, float bevel) {
  return revolve({{outer, 0},
                  {outer, height - bevel},
                  {outer - bevel, height},
                  {inner + bevel, height},
                  {inner, height - bevel},
                  {inner, 0}},
                 static_cast<int>(std::ceil(sweep.degrees() / 6)), sweep);
}

gn::Mesh plate(std::initializer_list<gn::Vec2> outline, float thickness) {
  return loft(outline, 2, true, [&](int side, gn::Vec2 point) {
    return gn::Vec3((side - 0.5F) * thickness, point.y, point.x);
  });
}

}  // namespace showcase
