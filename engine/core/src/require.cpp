#include "gnomon/core/internal/require.hpp"

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

namespace gnomon::detail {
namespace {

[[noreturn]] void refuse(std::string_view setting, double value, std::string_view rule) {
  throw Error(fmt::format("{} is {:g}, but must be {}", setting, value, rule));
}

}  // namespace

void require_between(std::string_view setting, double value, double least, double most) {
  if (value >= least && value <= most) return;
  refuse(setting, value, fmt::format("from {:g} to {:g}", least, most));
}

void require_at_least(std::string_view setting, double value, double least) {
  if (value >= least && value <= largest_finite) return;
  refuse(setting, value, fmt::format("finite and at least {:g}", least));
}

void require_above(std::string_view setting, double value, double bound) {
  if (!(value > bound)) refuse(setting, value, fmt::format("above {:g}", bound));
}

void require_positive(std::string_view setting, double value) {
  if (!(value > 0 && value <= largest_finite)) refuse(setting, value, "finite and above 0");
}

void require_finite(std::string_view setting, double value) {
  if (!(value >= -largest_finite && value <= largest_finite)) refuse(setting, value, "finite");
}

void require_color(std::string_view setting, Color color) {
  for (const float channel : {color.r, color.g, color.b}) require_at_least(setting, channel, 0);
  if (!(color.a >= 0 && color.a <= 1)) refuse(fmt::format("{}.a", setting), color.a, "from 0 to 1");
}

void throw_unequal(std::string_view name, std::size_t count, std::string_view other,
                   std::size_t other_count) {
  throw Error(fmt::format("arrays of unequal length: {} has {} values, but {} has {}", name, count,
                          other, other_count));
}

void require_pixels(PixelView pixels) {
  if (pixels.size.empty()) return;
  if (pixels.data == nullptr) throw Error("the PixelView has a size, but no data");
  require_at_least("PixelView::stride", pixels.stride, pixels.size.width);
}

}  // namespace gnomon::detail
