#include "dash.hpp"

#include <optional>

namespace gnomon::detail {
namespace {

constexpr double max_dashes = 100'000;

/// In pixels. Browsers measure this coarsely, and dashes far along a curve land where theirs do
/// only if the lengths agree.
constexpr float dash_tolerance = 0.5F;

/// An odd number of lengths is gone through twice, so that dashes and gaps alternate.
std::size_t pattern_size(const Stroke& stroke) {
  return stroke.dashes.size() * (1 + stroke.dashes.size() % 2);
}

}  // namespace

const Path& Dasher::apply(const Path& path, const Stroke& stroke, float scale, Budget& budget) {
  double period = 0;
  for (std::size_t i = 0; i < pattern_size(stroke); ++i) {
    const float length = stroke.dashes[i % stroke.dashes.size()];
    if (length < 0) return path;
    period += length;
  }
  if (!(period > 0) || !std::isfinite(period + stroke.dash_offset)) return path;

  measure_.measure(path, dash_tolerance / scale);
  const double periods = measure_.length() / period + measure_.contours().size();
  const double count = periods * pattern_size(stroke) / 2;
  if (count > max_dashes) return path;
  budget.spend(static_cast<std::size_t>(count));
  dashes_.clear();
  for (const auto& contour : measure_.contours()) dash_contour(contour, stroke, period, scale);
  return dashes_;
}

void Dasher::dash_contour(const PathMeasure::Contour& contour, const Stroke& stroke, double period,
                          float scale) {
  const double phase = stroke.dash_offset - std::floor(stroke.dash_offset / period) * period;
  // On a closed contour, a dash over the start is held back to continue the last.
  std::optional<float> first_dash_end;
  bool reaches_end = false;
  double from = -std::clamp(phase, 0.0, period);
  for (std::size_t i = 0; from < contour.length; ++i) {
    const double to = from + stroke.dashes[i % stroke.dashes.size()];
    if (i % 2 == 0 && to == from && from >= 0) {
      // A dot. It needs a direction for square caps.
      const auto [point, direction] = measure_.at(contour, from);
      if (stroke.cap != LineCap::butt) {
        dashes_.move_to(point).line_to(point + direction * (0.01F / scale));
      }
    } else if (i % 2 == 0 && to > 0) {
      if (from <= 0 && contour.closed) {
        first_dash_end = to;
      } else {
        measure_.extract(contour, from, to, dashes_);
        reaches_end = to >= contour.length;
      }
    }
    from = to;
  }
  if (!first_dash_end) return;
  measure_.extract(contour, 0, *first_dash_end, dashes_, reaches_end);
  if (*first_dash_end >= contour.length) dashes_.close();
}

}  // namespace gnomon::detail
