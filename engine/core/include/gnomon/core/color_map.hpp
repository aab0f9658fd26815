#pragma once

#include <span>
#include <vector>

#include "gnomon/core/color.hpp"

namespace gnomon {

class Fields;

/// Colours for the numbers from 0 to 1.
class ColorMap {
 public:
  /// Runs through two or more evenly spaced colours, in perceptually even steps.
  explicit ColorMap(std::span<const Color> stops);

  /// The next four run from dark to light, with equal steps that look equal. They are nine samples
  /// each of the maps by van der Walt and Smith, and by Nuñez, Anderton and Renslow for
  /// colour-blind viewers.
  static ColorMap viridis();
  static ColorMap magma();
  static ColorMap plasma();
  static ColorMap cividis();
  /// From blue through light grey to red, for values on either side of a middle.
  static ColorMap diverging();

  /// Clamps `fraction`. A missing value, NaN, is grey.
  Color operator()(double fraction) const;
  /// The colours that it was made from.
  std::span<const Color> stops() const { return stops_; }

  friend bool operator==(const ColorMap& a, const ColorMap& b) { return a.stops_ == b.stops_; }

 private:
  std::vector<Color> stops_;
  std::vector<Color> table_;
};

/// @private
void describe(Fields& field, ColorMap& map);

}  // namespace gnomon
