#pragma once

#include <vector>

#include "shapes.hpp"

namespace umbra {

/// The middle of a square of the garden's plan, on the ground.
gn::DVec3 square(int column, int row);

/// Lighting that suits the garden.
gn::RenderSettings night_settings();

/// The walls, hedges and columns, the stars between them, and the gate.
class Garden {
 public:
  explicit Garden(gn::Scene& scene);

  gn::DVec3 start() const { return start_; }
  int stars_left() const { return static_cast<int>(stars_.size()); }

  /// Takes the star within reach of `place`, if there is one. The last one opens the gate.
  bool take_star(gn::DVec3 place);
  bool is_beyond_gate(gn::DVec3 place) const { return place.z < gate_.world().position.z - 0.8; }

 private:
  void add_star(gn::DVec3 place);
  void add_gate(gn::DVec3 place);
  void open_gate();

  gn::Node root_;
  gn::Node gate_;
  std::vector<gn::Node> stars_;
  gn::DVec3 start_{0, 0, 0};
};

}  // namespace umbra
