#pragma once

#include <unordered_map>

#include "expressions/evaluator.hpp"
#include "parse/parser.hpp"

namespace gnomon::lottie {

inline PropertyType property_type(float /*value*/) { return PropertyType::number; }
inline PropertyType property_type(Vec3 /*value*/) { return PropertyType::vector; }
inline PropertyType property_type(const Bezier& /*value*/) { return PropertyType::path; }
inline PropertyType property_type(const ColorRamp& /*value*/) { return PropertyType::ramp; }
inline PropertyType property_type(const TextDocument& /*value*/) { return PropertyType::text; }

/// Builds the property tree and compiles its expressions. The parser makes one when it meets the
/// first expression.
class Parser::Linker {
 public:
  explicit Linker(Parser& parser);

  /// The node for a property of `layer`.
  const PropertyNode& node_for(Json property, PropertyType type, Json layer);
  Evaluator::Folded fold(const PropertyNode& node) { return evaluator_.fold(node); }

  /// A property that After Effects gives every item of one type.
  struct Member {
    std::string_view types;  ///< Lottie's two letters for each.
    std::string_view key;
    std::string_view name;
    std::string_view match_name;
    int index;
    PropertyType type = PropertyType::vector;
  };

 private:
  PropertyNode& add_node(PropertyNode* parent, std::string_view name, std::string_view match_name,
                         int index);
  PropertyNode& add_fixed_group(PropertyNode& parent, std::string_view name,
                                std::string_view match_name, int index);
  PropertyNode& add_item(PropertyNode& parent, Json json);
  PropertyNode& add_property(PropertyNode& parent, Json json, const Member& member, Json owner);
  void add_members(PropertyNode& parent, Json json, std::string_view type);
  PropertyNode& add_composition(Json json);
  void add_layer(PropertyNode& composition, Json json);
  void add_shapes(PropertyNode& contents, Json items);
  void add_effects(PropertyNode& parent, Json list);
  void link_layers(const PropertyNode& composition, Json list);
  const Expression* compile(Json property);

  Parser& parser_;
  PropertyTree& tree_;
  Evaluator evaluator_;
  std::unordered_map<const void*, PropertyNode*> nodes_;  ///< By the JSON of layers and properties.
  std::map<std::string, PropertyNode*> precomps_;
  std::unordered_map<std::string_view, const Expression*> compiled_;
};

}  // namespace gnomon::lottie
