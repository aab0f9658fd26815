#pragma once

#include <set>

#include "gnomon/core/internal/limits.hpp"

#include "model/model.hpp"
#include "parse/json.hpp"
#include "parse/package.hpp"

namespace gnomon::lottie {

/// Reads a Lottie document into a model. Its parts are in the parse_*.cpp files.
class Parser {
 public:
  Parser(Json root, Package& package, Composition& composition)
      : root_(root), package_(package), composition_(composition) {}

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
    const std::vector<Layer>* layers = nullptr;
    bool is_open = false;  ///< Its layers are being read.
    bool image_was_read = false;
    std::optional<ImageContent> image;
  };

  /// The choice that a field numbers from 1.
  template <class Choice>
  static Choice choice(Json field, Choice fallback, Choice last) {
    const int index = field.integer(0) - 1;
    return index >= 0 && index <= static_cast<int>(last) ? static_cast<Choice>(index) : fallback;
  }

  // parse_composition.cpp
  void note_unsupported(const std::string& feature);
  /// Refuses, before the memory is taken, what is too much even without being expanded.
  void count_nodes(Json place, std::uint64_t count);
  void parse_markers();
  Asset* find_asset(Json layer);
  const std::vector<Layer>* parse_precomp_layers(Json layer, Asset& asset);
  std::optional<ImageContent> parse_image(Json asset);
  std::optional<Bitmap> parse_bitmap(Json asset);

  // parse_properties.cpp. `unit` multiplies what is read; `fallback` is in the model's units.
  Json in_slot(Json property) const;
  void note_expression(Json property);
  void note_if_no_number(Json value);
  template <class Value, class Read>
  Animated<Value> parse_animated(Json property, Value fallback, const Read& read);
  AnimatedNumber parse_number(Json property, float fallback = 0, float unit = 1);
  AnimatedNumber parse_percent(Json property, float fallback = 0);
  AnimatedVector parse_vector(Json property, float fallback = 0, float unit = 1);
  AnimatedColor parse_color(Json property);
  Animated<std::vector<float>> parse_list(Json property);
  PathOutline parse_outline(Json property, Json closed);
  Transform parse_transform(Json json, bool is_3d = false);
  BlendMode parse_blend_mode(Json field);

  // parse_layers.cpp
  std::vector<Layer> parse_layers(Json list);
  Layer parse_layer(Json json);
  void parse_content(Json json, Layer& layer);
  void link_layers(Json list, std::vector<Layer>& layers);
  Mask parse_mask(Json json);
  void parse_effect(Json json, std::vector<Effect>& effects);
  void parse_layer_style(Json json, std::vector<Effect>& effects);

  // parse_shapes.cpp
  ShapeGroup parse_group(Json items);
  std::optional<ShapeItem> parse_shape(Json json, std::string_view type);
  Style parse_style(Json json, bool has_gradient, bool has_pen);
  Repeater parse_repeater(Json json);

  // parse_text.cpp
  void parse_typefaces();
  void add_glyph_outlines(Json items, Path& path);
  TextContent parse_text(Json json);
  TextDocument parse_text_document(Json json, TextUnit grouping);
  TextAnimator parse_text_animator(Json json);

  Json root_;
  Package& package_;
  Composition& composition_;
  std::map<std::string, Asset> assets_;
  std::map<std::string, std::shared_ptr<Typeface>, std::less<>> typefaces_;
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
