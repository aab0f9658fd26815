#pragma once

#include <set>

#include "gnomon/core/internal/limits.hpp"

#include "model/model.hpp"
#include "parse/json.hpp"
#include "parse/package.hpp"

namespace gnomon::lottie {

enum class PropertyType : std::uint8_t { number, vector, color, path, ramp, text };

/// Whether a position has a property for each axis.
inline bool is_split(Json position) { return position["s"].flag() && position["x"].is_object(); }

/// Reads a Lottie document into a model. Its parts are in the files of this folder.
class Parser {
 public:
  class Linker;

  Parser(Json root, Package& package, Composition& composition);
  ~Parser();

  void parse();

 private:
  /// One more level of nesting, for as long as it lives.
  class Nested {
   public:
    Nested(Parser& parser, Json place);
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { --depth_; }

   private:
    std::uint64_t& depth_;
  };

  struct Asset {
    Json json;
    const LayerList* layers = nullptr;
    bool is_open = false;  ///< Its layers are being read.
    const ImageAsset* image = nullptr;
  };

  /// The choice that a field numbers from 1.
  template <class Choice>
  static Choice choice(Json field, Choice fallback, Choice last) {
    const int index = field.integer(0) - 1;
    return index >= 0 && index <= static_cast<int>(last) ? static_cast<Choice>(index) : fallback;
  }

  // composition.cpp
  void note_unsupported(const std::string& feature);
  /// These throw as soon as a limit is passed, before the memory is taken.
  void count_nodes(Json place, std::uint64_t count);
  void count_numbers(Json place, std::uint64_t count);
  void parse_themes();
  void parse_markers();
  Asset* find_asset(Json layer);
  const LayerList* parse_precomp_layers(Json layer, Asset& asset);

  // images.cpp
  const ImageAsset& parse_image_asset(Json asset);
  ImageContent parse_image(Json source, Json asset);
  decltype(ImageContent::source) read_image(Json source);

  // properties.cpp. `unit` multiplies what is read; `fallback` is in the model's units.
  Json in_slot(Json property) const;
  std::span<const std::pair<int, Json>> themed_slots(Json property) const;
  /// Null if it has none.
  const PropertyNode* find_expression(Json property, PropertyType type);
  /// The result of a property's expression if that never changes. The property loses its binding
  /// then, and also if the expression always fails.
  template <class Value>
  const ExpressionResult* fold(Animated<Value>& property);
  /// Calls `parse` for the property's slot and for each theme's, and adds its expression.
  template <class Parse>
  auto parse_bound(Json property, const Parse& parse) -> decltype(parse(property));
  void note_if_no_number(Json value);
  template <class Value, class Read>
  Animated<Value> parse_keyframes(Json property, Value fallback, const Read& read);
  /// A constant expression is folded only up to `most`.
  AnimatedNumber parse_number(Json property, float fallback = 0, float unit = 1,
                              float most = HUGE_VALF);
  AnimatedNumber parse_count(Json property, float fallback = 0);
  AnimatedNumber parse_percent(Json property, float fallback = 0);
  AnimatedVector parse_vector(Json property, float fallback = 0, float unit = 1);
  AnimatedColor parse_color(Json property);
  Animated<ColorRamp> parse_ramp(Json property, Json gradient);
  PathOutline parse_outline(Json property, Json closed);
  Transform parse_transform(Json json, bool is_3d = false);
  BlendMode parse_blend_mode(Json field);

  // layers.cpp
  LayerList parse_layers(Json list);
  Layer parse_layer(Json json);
  void note_changes(const Layer& layer);
  void parse_content(Json json, Layer& layer);
  void link_layers(Json list, std::vector<Layer>& layers);
  Mask parse_mask(Json json);

  // effects.cpp
  void link_matte_effects(Json json, int index, std::vector<Layer>& layers,
                          const std::map<double, int>& by_number);
  void parse_effect(Json json, std::vector<Effect>& effects);
  void parse_layer_style(Json json, std::vector<Effect>& effects);

  // shapes.cpp
  ShapeGroup parse_group(Json items);
  std::optional<ShapeItem> parse_shape(Json json, std::string_view type);
  Style parse_style(Json json, bool has_gradient, bool is_stroke);
  Repeater parse_repeater(Json json);

  // text.cpp
  void parse_typefaces();
  void read_font_file(Json font, Typeface& typeface);
  void add_glyph_outlines(Json items, Path& path);
  TextContent parse_text(Json json);
  Animated<TextDocument> parse_text_documents(Json property, TextUnit grouping);
  /// `base` has the fields that `json` lacks.
  TextDocument parse_text_document(Json json, Json base, TextUnit grouping);
  TextAnimator parse_text_animator(Json json);

  Json root_;
  Json layer_;  ///< The layer that is being read. Absent before the first.
  Package& package_;
  Composition& composition_;
  std::map<std::string, Asset> assets_;
  std::map<std::string, std::shared_ptr<Typeface>, std::less<>> typefaces_;
  std::deque<JsonDocument> themes_;
  std::map<std::string_view, std::vector<std::pair<int, Json>>> themed_slots_;
  std::unique_ptr<Linker> linker_;
  Changes changes_;          ///< Of the properties that have been read in the present layer.
  bool is_linking_ = false;  ///< Properties are being read a second time, for the property tree.
  std::set<std::string> unsupported_;
  bool has_glyphs_ = false;
  bool glyphs_are_obsolete_ = false;  ///< In a form that lottie-web no longer draws.
  bool colors_are_bytes_ = false;
  bool has_non_numbers_ = false;
  std::uint64_t depth_ = 0;
  std::size_t image_pixels_ = 0;
  std::uint64_t nodes_ = 0;
  std::size_t numbers_ = 0;
};

}  // namespace gnomon::lottie
