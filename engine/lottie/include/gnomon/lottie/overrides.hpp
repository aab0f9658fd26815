#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "gnomon/core/angle.hpp"
#include "gnomon/core/color.hpp"
#include "gnomon/lottie/lottie.hpp"

namespace gnomon {

namespace lottie {
struct Matches;
class OverrideTable;
}  // namespace lottie

/// What a keypath can override, and the type of its value. Lengths are the composition's pixels.
enum class LottieProperty : std::uint8_t {
  color,            ///< A Color: of fills, strokes, solids and text.
  opacity,          ///< A float, 0 to 1: of layers, groups, fills and strokes.
  stroke_width,     ///< A float: of strokes and text.
  anchor,           ///< A Vec2: of layers and groups, as are the next three.
  position,         ///< A Vec2, in the parent's space.
  scale,            ///< A Vec2; 1 is unscaled.
  rotation,         ///< An Angle, clockwise.
  shadow_color,     ///< A Color: of a layer's drop shadow, as are the next four.
  shadow_opacity,   ///< A float, 0 to 1.
  shadow_angle,     ///< An Angle: 0° is up, 90° is right.
  shadow_distance,  ///< A float.
  shadow_softness,  ///< A float.
};

/// The value for a LottieProperty. One of another type than the property's throws.
using KeypathValue = std::variant<float, Vec2, Angle, Color>;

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
  void set_value(std::string_view keypath, LottieProperty property, const KeypathValue& value,
                 float weight = 1);
  void set_color(std::string_view keypath, Color color, float weight = 1);
  /// UTF-8. Line feeds break lines.
  void set_text(std::string_view keypath, std::string_view text);
  /// One of `Lottie::themes()`, or "" for none. Any other throws. A `weight` below 1 goes that part
  /// of the way from the themes that were set before, or else from the initial one. Colours,
  /// numbers and gradients blend; words and images are those of the theme with the most weight.
  void set_theme(std::string_view theme, float weight = 1);

  /// Returns to the animation's own value. Does nothing if the keypath was not set.
  void reset(std::string_view keypath, LottieProperty property);
  void reset_text(std::string_view keypath);
  /// Also returns to the initial theme.
  void clear() {
    entries_.clear();
    theme_weights_.clear();
  }

  bool empty() const { return entries_.empty() && theme_weights_.empty(); }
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
  std::vector<float> theme_weights_;  ///< For no theme and then for each. Empty until one is set.
};

namespace detail {
/// Throws unless the value has the type of the property.
void require_type(std::string_view keypath, LottieProperty property, const KeypathValue& value);
}  // namespace detail

}  // namespace gnomon
