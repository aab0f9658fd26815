#pragma once

#include <span>

#include "shapes.hpp"

namespace umbra {

/// The player: a shadow, which light burns away and darkness mends.
class Shade {
 public:
  Shade(gn::Scene& scene, gn::DVec3 start);

  gn::Node node() const { return node_; }
  gn::DVec3 position() const { return node_.world().position; }
  /// From 1 down to 0, where it is gone.
  float strength() const { return strength_; }
  bool burning() const { return burning_; }

  /// A burst of speed, unless there just was one.
  void dash();
  /// `wish` is at most 1 long, with y to the north.
  void move(gn::Vec2 wish, gn::Seconds step);
  void endure(std::span<const gn::Node> lights, gn::Seconds step);
  /// Goes up in sparks of this colour.
  void vanish(gn::Color color);

 private:
  void set_burning(bool burning);

  gn::Scene& scene_;
  gn::Node node_;
  gn::Material cloak_;
  gn::DVec3 velocity_{0, 0, 0};
  gn::Seconds since_dash_{10};
  float strength_ = 1;
  bool burning_ = false;
};

}  // namespace umbra
