#pragma once

#include <functional>

#include "shapes.hpp"

namespace showcase {

/// A clock with a Lottie sky, an SVG compass, and buttons that skip to a time of day.
class Hud {
 public:
  Hud(gn::Overlay& overlay, const std::function<void(float hour)>& skip_to);

  void show(float hour, gn::Angle camera_yaw);

 private:
  void turn_sky(bool night);

  gn::Item card_;
  gn::Player sky_;
  gn::Item clock_;
  gn::Item needle_;
  bool night_ = false;
};

}  // namespace showcase
