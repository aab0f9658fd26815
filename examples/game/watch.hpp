#pragma once

#include <vector>

#include "shapes.hpp"

namespace umbra {

/// The hazards: a tower with two turning beams, and lanterns on patrol.
class Watch {
 public:
  /// `clock` smooths their motion between its steps.
  Watch(gn::Scene& scene, gn::FixedStep& clock);

  void step(gn::Seconds step);

  /// The nodes whose Light burns.
  const std::vector<gn::Node>& lights() const { return lights_; }

 private:
  struct Lantern {
    gn::Node node;
    std::vector<gn::DVec3> route;  // A loop.
    std::size_t next = 1;
  };

  void add_tower(gn::Scene& scene);
  void add_lantern(gn::Scene& scene, std::vector<gn::DVec3> route);

  gn::Node beacon_;
  std::vector<Lantern> lanterns_;
  std::vector<gn::Node> lights_;
};

}  // namespace umbra
