#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/color.hpp"
#include "gnomon/lottie/lottie.hpp"

namespace gnomon {

namespace lottie {
struct Matches;
class OverrideTable;
}  // namespace lottie

/// What a keypath can override, and in which components of the value.
enum class LottieProperty : std::uint8_t {
  color,            ///< Linear r, g, b and a, as in `Color`: of fills, strokes, solids and text.
  opacity,          ///< 0 to 1: of layers, groups, fills and strokes.
  stroke_width,     ///< Of strokes and text.
  anchor,           ///< x and y: of layers and groups, as are the next three.
  position,         ///< x and y, in the parent's space.
  scale,            ///< x and y; 1 is unscaled.
  rotation,         ///< Degrees, clockwise.
  shadow_color,     ///< Linear r, g and b: of a layer's drop shadow, as are the next four.
  shadow_opacity,   ///< 0 to 1.
  shadow_angle,     ///< Degrees: 0 is up, 90 is right.
  shadow_distance,  ///< In the composition's pixels.
  shadow_softness,
};

/// Values that replace a Lottie animation's own, for one player. It is plain data, so it can be
/// changed on one thread and copied for drawing on another.
///
/// A keypath is the names of layers, groups and shapes from the top down, with dots between. `*`
/// stands for any one name and `**` for any number, as in `**.palette.base`. Write a dot that is
/// part of a name as `\.`. Colours, stroke widths and text reach everything inside what the keypath
/// names. Of two overrides of one value, the one that was added later wins.
///
/// A keypath that reaches no such value throws an Error, which suggests the nearest that do.
class LottieOverrides {
 public:
  explicit LottieOverrides(Lottie lottie);

  /// `weight` goes from the animation's own value, at 0, to `value`, at 1, so raising it is a
  /// transition. Setting a keypath and property again allocates nothing.
  void set(std::string_view keypath, LottieProperty property, Vec4 value, float weight = 1);
  void set_color(std::string_view keypath, Color color, float weight = 1);
  /// UTF-8. Line feeds break lines.
  void set_text(std::string_view keypath, std::string_view text);

  /// Returns to the animation's own value. Does nothing if the keypath was not set.
  void reset(std::string_view keypath, LottieProperty property);
  void reset_text(std::string_view keypath);
  void clear() { entries_.clear(); }

  bool empty() const { return entries_.empty(); }
  friend bool operator==(const LottieOverrides&, const LottieOverrides&) = default;

 private:
  friend lottie::OverrideTable;

  struct Entry {
    std::shared_ptr<const lottie::Matches> matches;
    Vec4 value{0};
    float weight = 1;
    std::string text;

    friend bool operator==(const Entry&, const Entry&) = default;
  };

  Lottie lottie_;
  std::vector<Entry> entries_;
};

}  // namespace gnomon
