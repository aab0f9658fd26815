#include "parse/linker.hpp"

#include "gnomon/core/error.hpp"

namespace gnomon::lottie {
namespace {

using enum PropertyType;

/// The names, match names and indices are After Effects'. "la" stands for a layer's transform, "xy"
/// for its split position and "ma" for a mask.
constexpr Parser::Linker::Member members[] = {
    {"la", "a", "Anchor Point", "ADBE Anchor Point", 1},
    {"la", "p", "Position", "ADBE Position", 2},
    {"xy", "x", "X Position", "ADBE Position_0", 3},
    {"xy", "y", "Y Position", "ADBE Position_1", 4},
    {"xy", "z", "Z Position", "ADBE Position_2", 5},
    {"la", "s", "Scale", "ADBE Scale", 6},
    {"la", "or", "Orientation", "ADBE Orientation", 7},
    {"la", "rx", "X Rotation", "ADBE Rotate X", 8},
    {"la", "ry", "Y Rotation", "ADBE Rotate Y", 9},
    {"la", "r", "Rotation", "ADBE Rotate Z", 10},
    {"la", "rz", "Rotation", "ADBE Rotate Z", 10},
    {"la", "o", "Opacity", "ADBE Opacity", 11},
    {"tr", "a", "Anchor Point", "ADBE Vector Anchor", 1},
    {"tr", "p", "Position", "ADBE Vector Position", 2},
    {"tr", "s", "Scale", "ADBE Vector Scale", 3},
    {"tr la", "sk", "Skew", "ADBE Vector Skew", 4},
    {"tr la", "sa", "Skew Axis", "ADBE Vector Skew Axis", 5},
    {"tr", "r", "Rotation", "ADBE Vector Rotation", 6},
    {"tr", "o", "Opacity", "ADBE Vector Group Opacity", 7},
    {"tr", "so", "Start Opacity", "ADBE Vector Repeater Opacity 1", 5},
    {"tr", "eo", "End Opacity", "ADBE Vector Repeater Opacity 2", 6},
    {"ma", "pt", "Path", "ADBE Mask Shape", 1, path},
    {"ma", "f", "Mask Feather", "ADBE Mask Feather", 2},
    {"ma", "o", "Mask Opacity", "ADBE Mask Opacity", 3},
    {"ma", "x", "Mask Expansion", "ADBE Mask Offset", 4},
    {"sh", "ks", "Path", "ADBE Vector Shape", 2, path},
    {"rc", "s", "Size", "ADBE Vector Rect Size", 2},
    {"rc", "p", "Position", "ADBE Vector Rect Position", 3},
    {"rc", "r", "Roundness", "ADBE Vector Rect Roundness", 4},
    {"el", "s", "Size", "ADBE Vector Ellipse Size", 2},
    {"el", "p", "Position", "ADBE Vector Ellipse Position", 3},
    {"sr", "pt", "Points", "ADBE Vector Star Points", 3},
    {"sr", "p", "Position", "ADBE Vector Star Position", 4},
    {"sr", "r", "Rotation", "ADBE Vector Star Rotation", 5},
    {"sr", "ir", "Inner Radius", "ADBE Vector Star Inner Radius", 6},
    {"sr", "or", "Outer Radius", "ADBE Vector Star Outer Radius", 7},
    {"sr", "is", "Inner Roundness", "ADBE Vector Star Inner Roundess", 8},
    {"sr", "os", "Outer Roundness", "ADBE Vector Star Outer Roundess", 9},
    {"fl", "c", "Color", "ADBE Vector Fill Color", 4, color},
    {"fl gf", "o", "Opacity", "ADBE Vector Fill Opacity", 5},
    {"st", "c", "Color", "ADBE Vector Stroke Color", 3, color},
    {"st gs", "o", "Opacity", "ADBE Vector Stroke Opacity", 4},
    {"st gs", "w", "Stroke Width", "ADBE Vector Stroke Width", 5},
    {"gf gs", "s", "Start Point", "ADBE Vector Grad Start Pt", 5},
    {"gf gs", "e", "End Point", "ADBE Vector Grad End Pt", 6},
    {"gf gs", "h", "Highlight Length", "ADBE Vector Grad HiLite Length", 7},
    {"gf gs", "a", "Highlight Angle", "ADBE Vector Grad HiLite Angle", 8},
    {"tm", "s", "Start", "ADBE Vector Trim Start", 1},
    {"tm", "e", "End", "ADBE Vector Trim End", 2},
    {"tm", "o", "Offset", "ADBE Vector Trim Offset", 3},
    {"rd", "r", "Radius", "ADBE Vector RoundCorner Radius", 1},
    {"rp", "c", "Copies", "ADBE Vector Repeater Copies", 1},
    {"rp", "o", "Offset", "ADBE Vector Repeater Offset", 2},
    {"op", "a", "Amount", "ADBE Vector Offset Amount", 1},
    {"pb", "a", "Amount", "ADBE Vector PuckerBloat Amount", 1},
    {"zz", "s", "Size", "ADBE Vector Zigzag Size", 1},
    {"zz", "r", "Ridges Per Segment", "ADBE Vector Zigzag Detail", 2},
};

/// "Anchor Point" is `anchorPoint`.
script::Id attribute_id_of(std::string_view name) {
  std::string attribute(name);
  std::erase(attribute, ' ');
  if (!attribute.empty()) attribute[0] |= 0x20;
  return script::id_of(attribute);
}

PropertyTree& new_tree(Composition& composition) {
  return *(composition.properties = std::make_unique<PropertyTree>());
}

}  // namespace

Parser::Linker::Linker(Parser& parser)
    : parser_(parser), tree_(new_tree(parser.composition_)), evaluator_(parser.composition_) {
  const Json root = parser.root_;
  const PropertyNode& main = add_composition(root);
  for (const auto& [id, asset] : parser.assets_) {
    if (asset.json["layers"].is_array()) precomps_[id] = &add_composition(asset.json);
  }
  link_layers(main, root["layers"]);
  for (const auto& [id, precomp] : precomps_)
    link_layers(*precomp, parser.assets_.at(id).json["layers"]);
}

const PropertyNode& Parser::Linker::node_for(Json property, PropertyType type, Json layer) {
  const auto found = nodes_.find(property.identity());
  if (found != nodes_.end()) return *found->second;
  // No other expression can name it, so it has no place among the layer's groups.
  PropertyNode& owner = *nodes_.at(layer.identity());
  const PropertyNode& node =
      add_property(owner, property, {.name = "a property", .type = type}, property);
  owner.children.pop_back();
  return node;
}

PropertyNode& Parser::Linker::add_node(PropertyNode* parent, std::string_view name,
                                       std::string_view match_name, int index) {
  PropertyNode& node = tree_.nodes.emplace_back();
  node.name = name;
  node.name_id = script::id_of(name);
  node.match_name_id = script::id_of(match_name);
  node.index = index;
  node.number = tree_.nodes.size();
  node.parent = parent;
  if (parent == nullptr) return node;
  node.layer = parent->layer;
  parent->children.push_back(&node);
  return node;
}

PropertyNode& Parser::Linker::add_fixed_group(PropertyNode& parent, std::string_view name,
                                              std::string_view match_name, int index) {
  PropertyNode& node = add_node(&parent, name, match_name, index);
  node.attribute_id = attribute_id_of(name);
  return node;
}

/// A shape, mask or effect, which the designer has named.
PropertyNode& Parser::Linker::add_item(PropertyNode& parent, Json json) {
  parser_.count_numbers(json, 8);
  return add_node(&parent, json["nm"].id(), json["mn"].text(),
                  json["ix"].integer(static_cast<int>(parent.children.size()) + 1));
}

const Expression* Parser::Linker::compile(Json property) {
  const std::string_view source = property["x"].text();
  if (source.empty()) return nullptr;
  parser_.count_numbers(property, source.size() / 256);
  const Expression*& known = compiled_[source];
  if (known != nullptr) return known;
  Expression& expression = tree_.expressions.emplace_back();
  try {
    expression.program = script::compile(source);
  } catch (const Error& error) {
    expression.error = error.what();
  }
  parser_.count_numbers(property, 2 * expression.program.tokens);
  return known = &expression;
}

PropertyNode& Parser::Linker::add_property(PropertyNode& parent, Json json, const Member& member,
                                           Json owner) {
  PropertyNode& node =
      add_fixed_group(parent, member.name, member.match_name, json["ix"].integer(member.index));
  node.kind = PropertyNode::Kind::property;
  nodes_[json.identity()] = &node;
  const Json slot = parser_.in_slot(json);
  const Json keys = slot.is_object() ? slot["k"] : slot;
  const Json sample = keys.at(0).is_object() ? keys.at(0)["s"] : keys;
  if (keys.size() == 1) node.only_key = keys.at(0)["t"].number();
  switch (member.type) {
    case path:
      node.keyframed =
          parser_.parse_outline(json, owner["closed"] ? owner["closed"] : owner["cl"]).bezier;
      break;
    case ramp: node.keyframed = parser_.parse_ramp(json, owner); break;
    case text: node.keyframed = parser_.parse_text_documents(json, TextUnit::character); break;
    case number: node.keyframed = parser_.parse_vector(json); break;
    default:
      node.keyframed = member.type == color
                           ? parser_.parse_color(json)
                           : parser_.parse_vector(json, member.name == "Scale" ? 100 : 0);
      node.dimensions = static_cast<int>(std::clamp<std::size_t>(sample.size(), 1, 4));
      node.alpha = static_cast<float>(std::min(sample.at(3).number(1), 1.0));
  }
  node.expression = compile(slot["x"] ? slot : json);
  for (const auto& [theme, themed] : parser_.themed_slots(json)) {
    if (themed["x"]) node.themed_expressions.emplace_back(theme, compile(themed));
  }
  if (node.expression != nullptr || !node.themed_expressions.empty()) {
    node.result_index = tree_.result_count++;
  }
  return node;
}

void Parser::Linker::add_members(PropertyNode& parent, Json json, std::string_view type) {
  for (const Member& member : members) {
    if (type.size() != 2 || member.types.find(type) == std::string_view::npos) continue;
    const Json property = json[member.key];
    if (member.key == "p" && is_split(property)) {
      add_fixed_group(parent, member.name, member.match_name, member.index).kind =
          PropertyNode::Kind::split_position;
      add_members(parent, property, "xy");
    } else if (property) {
      add_property(parent, property, member, json);
    }
  }
}

void Parser::Linker::add_shapes(PropertyNode& contents, Json items) {
  for (const Json json : items) {
    const std::string_view type = json["ty"].text();
    if (type == "tr") continue;
    PropertyNode& item = add_item(contents, json);
    add_members(item, json, type);
    const auto add_transform = [&](Json transform) {
      add_members(add_fixed_group(item, "Transform", "ADBE Vector Transform Group", 3), transform,
                  "tr");
    };
    if (type == "gr") {
      add_shapes(add_fixed_group(item, "Contents", "ADBE Vectors Group", 2), json["it"]);
      for (const Json child : json["it"]) {
        if (child["ty"].text() == "tr") add_transform(child);
      }
    }
    if (type == "rp") add_transform(json["tr"]);
    if (json["d"].size() == 0) continue;
    PropertyNode& dashes = add_fixed_group(item, "Dash", "ADBE Vector Stroke Dashes", 9);
    for (const Json dash : json["d"])
      add_property(dashes, dash["v"], {.name = dash["nm"].text()}, dash);
  }
}

void Parser::Linker::add_effects(PropertyNode& parent, Json list) {
  constexpr int layer_parameter = 10;
  for (const Json json : list) {
    if (!json["v"]) {
      add_effects(add_item(parent, json), json["ef"]);
      continue;
    }
    const int index = json["ix"].integer(static_cast<int>(parent.children.size()) + 1);
    PropertyNode& node = add_property(
        parent, json["v"], {.name = json["nm"].text(), .match_name = json["mn"].text()}, json);
    node.index = index;
    if (json["ty"].integer(0) == layer_parameter) node.kind = PropertyNode::Kind::layer_choice;
    // A colour control has `color` in every language.
    if (node.match_name_id == script::id_of("ADBE Color Control-0001")) {
      node.attribute_id = script::id_of("color");
    }
  }
}

void Parser::Linker::add_layer(PropertyNode& composition, Json json) {
  parser_.count_numbers(json, 16);
  PropertyNode& layer =
      add_node(&composition, json["nm"].id(), json["mn"].text(),
               json["ind"].integer(static_cast<int>(composition.children.size()) + 1));
  layer.kind = PropertyNode::Kind::layer;
  layer.layer = &layer;
  nodes_[json.identity()] = &layer;
  const auto asset = parser_.assets_.find(json["refId"].id());
  const Json source = asset != parser_.assets_.end() ? asset->second.json : json;
  const auto side = [&](std::string_view key, std::string_view solid_key) {
    return json[key].number(json[solid_key].number(source[key].number(100)));
  };
  const double stretch = json["sr"].number(1);
  layer.facts = std::make_unique<LayerFacts>(LayerFacts{json["ip"].number(0),
                                                        json["op"].number(0),
                                                        json["st"].number(0),
                                                        stretch != 0 ? stretch : 1,
                                                        {side("w", "sw"), side("h", "sh")}});

  parser_.layer_ = json;
  add_members(add_fixed_group(layer, "Transform", "ADBE Transform Group", 6), json["ks"], "la");
  add_shapes(add_fixed_group(layer, "Contents", "ADBE Root Vectors Group", 2), json["shapes"]);
  PropertyNode& masks = add_fixed_group(layer, "Masks", "ADBE Mask Parade", 3);
  for (const Json mask : json["masksProperties"]) add_members(add_item(masks, mask), mask, "ma");
  add_effects(add_fixed_group(layer, "Effects", "ADBE Effect Parade", 4), json["ef"]);
  if (json["tm"]) {
    add_property(layer, json["tm"],
                 {.name = "Time Remap", .match_name = "ADBE Time Remapping", .type = number}, json)
        .index = 0;
  }
  if (json["t"]["d"]) {
    add_property(add_fixed_group(layer, "Text", "ADBE Text Properties", 0), json["t"]["d"],
                 {.name = "Source Text", .match_name = "ADBE Text Document", .type = text}, json);
  }
}

PropertyNode& Parser::Linker::add_composition(Json json) {
  PropertyNode& composition = add_node(nullptr, json["nm"].id(), "", 0);
  composition.kind = PropertyNode::Kind::composition;
  const Composition& main = parser_.composition_;
  composition.facts = std::make_unique<LayerFacts>(
      LayerFacts{.out_point = main.in_point + main.frame_count,
                 .size = {json["w"].number(main.size.x), json["h"].number(main.size.y)}});
  tree_.compositions.push_back(&composition);
  for (const Json layer : json["layers"]) add_layer(composition, layer);
  return composition;
}

void Parser::Linker::link_layers(const PropertyNode& composition, Json list) {
  std::map<int, const PropertyNode*> by_index;
  for (const PropertyNode* layer : composition.children) by_index.try_emplace(layer->index, layer);
  for (const Json json : list) {
    const PropertyNode& layer = *nodes_.at(json.identity());
    if (const auto parent = by_index.find(json["parent"].integer(INT32_MIN));
        parent != by_index.end()) {
      layer.facts->parent = parent->second;
    }
    const auto found = precomps_.find(json["refId"].id());
    if (found == precomps_.end()) continue;
    PropertyNode& precomp = *found->second;
    layer.facts->source = &precomp;
    if (precomp.user != nullptr) continue;
    precomp.user = &layer;
    if (json["w"] && json["h"]) precomp.facts->size = layer.facts->size;
  }
}

}  // namespace gnomon::lottie
