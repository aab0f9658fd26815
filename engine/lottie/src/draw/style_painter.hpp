#pragma once

#include "draw/brush.hpp"
#include "overrides/sampler.hpp"

namespace gnomon::lottie {

/// Turns a fill or stroke of the model into a drawing call.
class StylePainter {
 public:
  void paint(const Style& style, const Path& path, const Affine& transform, const Sampler& sample,
             const Brush& brush);

 private:
  struct Stop {
    float offset;
    Vec4 color;
  };

  static void merge_stops(const ColorRamp& ramp, std::vector<Stop>& stops);
  void blend_stops(float weight);
  Paint gradient_paint(const Style& style, const Gradient& gradient, const Sampler& sample);
  void read_stops(const Style& style, const Gradient& gradient, const Sampler& sample);

  Stroke stroke_{.covers_tight_curves = false};
  ColorRamp ramp_;
  std::vector<Stop> merged_;
  std::vector<Stop> themed_;
  std::vector<Stop> blended_;
  std::vector<GradientStop> stops_;
};

}  // namespace gnomon::lottie
