#include "parse/expansion.hpp"

#include <unordered_map>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/limits.hpp"

#include "model/quote.hpp"

namespace gnomon::lottie {
namespace {

/// The most that something can expand to.
struct Extent {
  double elements = 0;
  double vertices = 0;  ///< Made, modified or painted.
  double outlines = 0;  ///< The vertices that later styles and modifiers will work on.
  int depth = 0;

  void add(const Extent& part, double copies = 1) {
    elements += part.elements * copies;
    vertices += part.vertices * copies;
    outlines += part.outlines * copies;
    depth = std::max(depth, part.depth);
  }
  void add_outline(double count) {
    outlines += count;
    vertices += count;
  }
  void multiply_outlines(double factor) {
    outlines *= factor;
    vertices += outlines;
  }
};

/// Measuring a curve halves it many times, so it counts as this many vertices.
constexpr double measuring_cost = 16;

double most_stops(const Gradient& gradient) {
  std::size_t count = 0;
  for_each_value(gradient.stops,
                 [&](const ColorRamp& ramp) { count = std::max(count, ramp.numbers.size()); });
  return static_cast<double>(count) / 4;
}

class ExpansionCheck {
 public:
  explicit ExpansionCheck(const Composition& composition) : composition_(composition) {}

  Extent measure(const std::vector<Layer>& layers) {
    if (const auto known = known_.find(&layers); known != known_.end()) return known->second;
    std::vector<Extent> own;
    own.reserve(layers.size());
    for (const Layer& layer : layers) own.push_back(measure(layer));
    Extent total;
    for (std::size_t i = 0; i < layers.size(); ++i) {
      Extent drawn = own[i];
      int links = 0;
      for (int matte = layers[i].matte; matte != Layer::none; matte = layers[matte].matte) {
        Extent part = own[matte];
        part.depth += ++links;
        drawn.add(part);
      }
      total.add(drawn);
      check(total, layers[i].name);
    }
    return known_[&layers] = total;
  }

 private:
  /// `keyframed` items, or as many as an expression may make of them.
  template <class Value>
  double with_expression(const Animated<Value>& property, double keyframed) const {
    if (property.expression() == nullptr) return keyframed;
    return std::max<double>(keyframed, composition_.properties->most_items);
  }
  double at_most(const AnimatedNumber& count) const {
    return with_expression(count, std::max(std::ceil(largest(count)), 0.0F));
  }
  double vertices_of(const PathOutline& outline) const {
    return with_expression(outline.bezier, static_cast<double>(most_vertices(outline.bezier))) + 1;
  }

  Extent extent_of(const TextContent& text) const {
    Extent extent;
    const auto animators = static_cast<double>(text.animators.size());
    for_each_value(text.documents, [&](const TextDocument& document) {
      double vertices = 0;
      for (const Letter& letter : document.text.letters) {
        vertices += static_cast<double>(letter.glyph->path.verbs().size()) + animators;
      }
      auto letters = static_cast<double>(document.text.letters.size());
      if (text.documents.expression() != nullptr) {
        letters = with_expression(text.documents, static_cast<double>(document.source.size()));
        vertices = letters * (static_cast<double>(document.typeface->most_verbs) + animators);
      }
      extent.elements = std::max(extent.elements, letters);
      extent.vertices = std::max(extent.vertices, vertices);
    });
    extent.elements += animators + static_cast<double>(text.documents.keyframes.size());
    return extent;
  }

  Extent measure(const Layer& layer) {
    Extent extent;
    if (const auto* shapes = std::get_if<ShapeGroup>(&layer.content)) {
      extent = measure(shapes->items, layer.name);
    } else if (const auto* precomp = std::get_if<Precomp>(&layer.content)) {
      extent = measure(precomp->list->layers);
      ++extent.depth;
    } else if (const auto* text = std::get_if<TextContent>(&layer.content)) {
      extent = extent_of(*text);
    }
    extent.elements += static_cast<double>(1 + layer.masks.size() + layer.effects.size());
    const auto strokes = std::ranges::count_if(layer.effects, [](const Effect& effect) {
      return std::holds_alternative<StrokeEffect>(effect.content);
    });
    for (const Mask& mask : layer.masks) {
      extent.vertices +=
          vertices_of(mask.outline) * (1 + static_cast<double>(strokes) * measuring_cost);
    }
    return extent;
  }

  Extent measure(const std::vector<ShapeItem>& items, const std::string& layer_name) const {
    Extent extent;
    const auto add_nested = [&](const std::vector<ShapeItem>& children, double copies) {
      Extent part = measure(children, layer_name);
      ++part.depth;
      ++part.elements;
      part.vertices += part.outlines / 4;  // Each outline is moved into the parent's space.
      extent.add(part, copies);
    };
    for (const ShapeItem& item : items) {
      ++extent.elements;
      std::visit(
          Overloaded{
              [&](const ShapeGroup& group) { add_nested(group.items, 1); },
              [&](const Repeater& repeater) {
                add_nested(repeater.items, std::max(at_most(repeater.copies), 1.0));
              },
              [&](const PathOutline& outline) { extent.add_outline(vertices_of(outline)); },
              [&](const Rectangle&) { extent.add_outline(8); },
              [&](const Ellipse&) { extent.add_outline(4); },
              [&](const Polystar& star) { extent.add_outline(2 * at_most(star.points) + 1); },
              [&](const RoundCorners&) { extent.multiply_outlines(2); },
              [&](const OffsetPath&) { extent.multiply_outlines(64); },
              [&](const Trim&) { extent.vertices += extent.outlines * measuring_cost; },
              [&](const ZigZag& zigzag) { extent.multiply_outlines(at_most(zigzag.ridges) + 1); },
              [&](const Style& style) {
                extent.multiply_outlines(1);
                if (style.gradient) extent.elements += most_stops(*style.gradient);
                if (!style.stroke || style.stroke->dashes.empty()) return;
                extent.elements += static_cast<double>(style.stroke->dashes.size());
                extent.vertices += extent.outlines * measuring_cost;
              },
              [&](const auto&) { extent.multiply_outlines(1); }},
          item.content);
      check(extent, layer_name);
    }
    return extent;
  }

  void check(const Extent& extent, const std::string& layer_name) const {
    const auto within = [&](double amount, std::uint64_t limit, const char* unit,
                            const char* field) {
      if (amount <= static_cast<double>(limit)) return;
      throw Error(fmt::format("{}: layer {}: expands to {}", composition_.name,
                              in_quotes(layer_name), detail::over_limit(limit, unit, field)));
    };
    const LottieLimits& limits = composition_.limits;
    within(extent.depth, limits.nesting, "levels of nesting", "nesting");
    within(extent.elements, limits.nodes, "layers, shapes and letters", "nodes");
    within(extent.vertices, limits.vertices, "vertices", "vertices");
  }

  const Composition& composition_;
  std::unordered_map<const std::vector<Layer>*, Extent> known_;
};

}  // namespace

void check_expansion(Composition& composition) {
  for (PropertyTree* const tree = composition.properties.get();; tree->most_items /= 2) {
    try {
      ExpansionCheck(composition).measure(composition.main.layers);
      return;
    } catch (const Error&) {
      if (tree == nullptr || tree->most_items < 1) throw;
    }
  }
}

}  // namespace gnomon::lottie
