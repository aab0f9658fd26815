#include "gnomon/motion/easing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gnomon::ease {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

float backwards(float (*in)(float), float t) { return 1 - in(1 - t); }

float both_ways(float (*in)(float), float t) {
  return t < 0.5F ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2;
}

/// One coordinate of a Bézier curve from 0 to 1 with the handles `p1` and `p2`.
double bezier(double p1, double p2, double s) {
  return ((((1 + 3 * (p1 - p2)) * s) + 3 * (p2 - 2 * p1)) * s + 3 * p1) * s;
}

double bezier_slope(double p1, double p2, double s) {
  return (3 * (1 + 3 * (p1 - p2)) * s + 6 * (p2 - 2 * p1)) * s + 3 * p1;
}

}  // namespace

float linear(float t) { return t; }
float sine_in(float t) { return 1 - std::sin((1 - t) * pi / 2); }
float quad_in(float t) { return t * t; }
float cubic_in(float t) { return t * t * t; }
float quart_in(float t) { return quad_in(t * t); }
float quint_in(float t) { return quart_in(t) * t; }
// Shifted to start at exactly 0, where the usual 2^(10t - 10) jumps by a thousandth.
float expo_in(float t) { return (std::exp2(10 * t) - 1) / 1023; }
float circ_in(float t) { return 1 - std::sqrt(std::max(0.0F, 1 - t * t)); }

float back_in(float t) {
  constexpr float pull = 1.70158F;  // Goes back by a tenth of the way.
  return t * t * (t + pull * (t - 1));
}

float elastic_in(float t) {
  constexpr float period = 0.3F;
  return expo_in(t) * std::cos((1 - t) * 2 * pi / period);
}

float bounce_in(float t) {
  // Four parabolas, each half as wide as the next; the last is cut at its peak.
  const float x = (1 - t) * 2.75F;
  const auto arc = [x](float peak, float half_width) {
    return half_width * half_width - (x - peak) * (x - peak);
  };
  return std::max({arc(0, 1), arc(1.5F, 0.5F), arc(2.25F, 0.25F), arc(2.625F, 0.125F)});
}

float sine_out(float t) { return backwards(sine_in, t); }
float quad_out(float t) { return backwards(quad_in, t); }
float cubic_out(float t) { return backwards(cubic_in, t); }
float quart_out(float t) { return backwards(quart_in, t); }
float quint_out(float t) { return backwards(quint_in, t); }
float expo_out(float t) { return backwards(expo_in, t); }
float circ_out(float t) { return backwards(circ_in, t); }
float back_out(float t) { return backwards(back_in, t); }
float elastic_out(float t) { return backwards(elastic_in, t); }
float bounce_out(float t) { return backwards(bounce_in, t); }

float sine_in_out(float t) { return both_ways(sine_in, t); }
float quad_in_out(float t) { return both_ways(quad_in, t); }
float cubic_in_out(float t) { return both_ways(cubic_in, t); }
float quart_in_out(float t) { return both_ways(quart_in, t); }
float quint_in_out(float t) { return both_ways(quint_in, t); }
float expo_in_out(float t) { return both_ways(expo_in, t); }
float circ_in_out(float t) { return both_ways(circ_in, t); }
float back_in_out(float t) { return both_ways(back_in, t); }
float elastic_in_out(float t) { return both_ways(elastic_in, t); }
float bounce_in_out(float t) { return both_ways(bounce_in, t); }

float CubicBezier::operator()(float t) const {
  if (!(t > 0)) return 0;
  if (t >= 1) return 1;
  const double p1 = std::clamp(x1, 0.0F, 1.0F);
  const double p2 = std::clamp(x2, 0.0F, 1.0F);
  // Newton's method, with a bisection step wherever it would leave the bracket.
  double low = 0;
  double high = 1;
  double s = t;
  for (int i = 0; i < 40; ++i) {
    const double error = bezier(p1, p2, s) - t;
    if (std::abs(error) < 1e-9) break;
    (error < 0 ? low : high) = s;
    const double next = s - error / std::max(bezier_slope(p1, p2, s), 1e-12);
    s = next > low && next < high ? next : (low + high) / 2;
  }
  return static_cast<float>(bezier(y1, y2, s));
}

}  // namespace gnomon::ease
