#pragma once

#include <functional>

namespace gnomon {

/// Maps the share of a tween's time, 0 to 1, to the share of its way. It may overshoot.
using Easing = std::function<float(float)>;

/// Robert Penner's family. `in` starts slowly, `out` ends slowly.
namespace ease {

float linear(float t);
float sine_in(float t);
float sine_out(float t);
float sine_in_out(float t);
float quad_in(float t);
float quad_out(float t);
float quad_in_out(float t);
float cubic_in(float t);
float cubic_out(float t);
float cubic_in_out(float t);
float quart_in(float t);
float quart_out(float t);
float quart_in_out(float t);
float quint_in(float t);
float quint_out(float t);
float quint_in_out(float t);
float expo_in(float t);
float expo_out(float t);
float expo_in_out(float t);
float circ_in(float t);
float circ_out(float t);
float circ_in_out(float t);
float back_in(float t);
float back_out(float t);
float back_in_out(float t);
float elastic_in(float t);
float elastic_out(float t);
float elastic_in_out(float t);
float bounce_in(float t);
float bounce_out(float t);
float bounce_in_out(float t);

/// CSS's `cubic-bezier(x1, y1, x2, y2)`. Each x is clamped to 0..1.
struct CubicBezier {
  float x1 = 0;
  float y1 = 0;
  float x2 = 1;
  float y2 = 1;

  float operator()(float t) const;
};

}  // namespace ease
}  // namespace gnomon
