#pragma once

#include <deque>

#include "gnomon/lottie/lottie.hpp"
#include "gnomon/svg/svg.hpp"

#include "model/changes.hpp"
#include "model/drawing.hpp"
#include "model/property_tree.hpp"
#include "model/shape_model.hpp"
#include "model/text_model.hpp"

// A Lottie file as it is kept after loading, never to change. Times are frames of the composition
// that holds the layer.
namespace gnomon::lottie {

struct Mask {
  enum class Mode : std::uint8_t { none, add, subtract, intersect, lighten, darken, difference };

  Mode mode = Mode::add;
  bool inverted = false;
  PathOutline outline;
  AnimatedNumber opacity{1};
  AnimatedNumber expansion;
  AnimatedVector feather;
};

struct ShadowEffect {
  AnimatedColor color;
  AnimatedNumber opacity{1};
  AnimatedNumber angle;
  AnimatedNumber distance;
  AnimatedNumber softness;
  AnimatedNumber shadow_only;
};

struct BlurEffect {
  AnimatedNumber blurriness;
  AnimatedNumber dimensions{1};  ///< 2 is horizontal only, 3 vertical only.
};

struct FillEffect {
  AnimatedColor color;
  AnimatedNumber opacity{1};
};

/// Tint, or with a middle colour tritone.
struct ToneEffect {
  AnimatedColor dark;
  std::optional<AnimatedColor> middle;
  AnimatedColor light;
  AnimatedNumber amount{1};
};

/// A line along the layer's masks.
struct StrokeEffect {
  enum class Mode : std::uint8_t { over, alone, reveal };

  std::optional<float> mask;  ///< Counted from 1. Without it, all of them.
  bool sequential = false;
  AnimatedColor color;
  AnimatedNumber width;
  AnimatedNumber opacity{1};
  Trim trim;
  Mode mode = Mode::over;
};

struct TransformEffect {
  AnimatedVector anchor;
  AnimatedVector position;
  AnimatedNumber uniform{1};  ///< If 1, `scale_y` is for both axes.
  AnimatedNumber scale_y{1};
  AnimatedNumber scale_x{1};
  AnimatedNumber skew;
  AnimatedNumber skew_axis;
  AnimatedNumber rotation;
  AnimatedNumber opacity{1};
};

struct Effect {
  std::string name;
  std::variant<ShadowEffect, BlurEffect, FillEffect, ToneEffect, StrokeEffect, TransformEffect>
      content;
};

struct Layer;

/// The layers of a composition or of a precomp.
struct LayerList {
  std::vector<Layer> layers;  ///< The topmost first.
  Changes changes;
  std::size_t expanded_count = 0;  ///< With those of each use of a precomp.
};

struct Precomp {
  const LayerList* list = nullptr;
  std::optional<Vec2> clip;
  double start = 0;
  double stretch = 1;
  std::optional<AnimatedNumber> remapped_time;
};

struct Solid {
  Path rectangle;
  AnimatedColor color;
  float alpha = 1;
};

struct ImageContent {
  /// As in SVG's `preserveAspectRatio`.
  enum class Fit : std::uint8_t { slice, meet, none };

  std::variant<std::monostate, Bitmap, Svg> source;  ///< Nothing if it could not be read.
  Vec2 size{0};
  Fit fit = Fit::slice;
  Vec2 alignment{0.5F};
};

struct ImageAsset {
  ImageContent own;
  Themed<ImageContent> themed;
};

struct Layer {
  static constexpr int none = -1;

  std::string name;
  std::variant<std::monostate, ShapeGroup, Precomp, Solid, const ImageAsset*, TextContent> content;
  double in_point = 0;
  double out_point = 0;
  bool shown = true;  ///< Not hidden, and not there only as a matte.
  Transform transform;
  bool auto_orient = false;
  bool has_depth = false;  ///< It or one of its parents is a 3D layer.
  int parent = none;       ///< Like `matte`, an index among its siblings.
  int matte = none;
  MaskMode matte_mode = MaskMode::alpha;
  BlendMode blend = BlendMode::normal;
  std::vector<Mask> masks;
  std::vector<Effect> effects;  ///< In the order that they apply.
  Changes shape_changes;        ///< Of a shape layer's content.
  std::size_t expanded_index =
      0;  ///< In its list, where a precomp's layers follow the layer that shows them.
};

struct Composition {
  std::string name;
  std::filesystem::path file;  ///< Absolute, or empty.
  std::string source;          ///< The bytes that were loaded.
  Vec2 size{0};
  double in_point = 0;
  double frame_count = 0;
  double frame_rate = 0;
  LayerList main;
  std::deque<LayerList> precomps;  ///< What `Precomp::list` points to.
  std::deque<ImageAsset> images;
  std::unique_ptr<PropertyTree> properties;  ///< Null if the file has no expressions.
  std::vector<std::string> themes;
  int initial_theme = no_theme;
  std::vector<LottieMarker> markers;
  std::string animation;
  std::vector<std::string> animations;
  std::vector<std::string> unsupported;
  std::string font_families;  ///< With commas between.
  LottieLimits limits;

  static Lottie share(std::shared_ptr<const Composition> composition) {
    return Lottie(std::move(composition));
  }
  static const Composition& of(const Lottie& lottie) { return *lottie.composition_; }
};

}  // namespace gnomon::lottie
