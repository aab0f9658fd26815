#pragma once

#include <gnomon/gnomon.hpp>

namespace examples {

namespace gn = gnomon;

/// Builds one mesh of blocks and arches, with UVs in metres.
class Masonry {
 public:
  Masonry& block(gn::Vec3 least, gn::Vec3 most);
  /// The same, but with a round-headed opening through its thinner side, from `sill` to `crown`.
  Masonry& arch(gn::Vec3 least, gn::Vec3 most, float width, float sill, float crown);

  gn::Node add_to(gn::Node parent, std::string name, gn::Material material);

 private:
  /// Corners 0 to 7, with a bit for each of x, y and z.
  void solid(const std::array<gn::Vec3, 8>& corners);

  gn::MeshData data_;
};

/// Courses of stones in slightly different shades of two colours, one metre a side.
gn::Texture stonework(gn::Color light, gn::Color dark, int courses, int stones, bool chequered);

}  // namespace examples
