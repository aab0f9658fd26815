// Names: how a script finds compositions, layers, groups and properties, and what they tell it.
#include "expressions/scope.hpp"

namespace gnomon::lottie {
namespace {

using NodeKind = PropertyNode::Kind;

Value unknown_name() { return Value(Value::Kind::unset); }
bool is_known(Value value) { return !value.is(Value::Kind::unset); }

Value find_composition(const Call& call) {
  const std::string_view name = call.text(0);
  call.vm.spend(name.size() + Scope::of(call).tree().compositions.size());
  const Id id = script::id_of(name);
  for (const PropertyNode* composition : Scope::of(call).tree().compositions) {
    const PropertyNode* const user = composition->user;
    if (composition->name_id == id || (user != nullptr && user->name_id == id)) {
      return Scope::wrap(composition);
    }
  }
  return Scope::wrap(nullptr);
}

Value property_group(const Call& call) {
  const PropertyNode* node = Scope::node_in(call.self);
  if (node == nullptr) node = &Scope::of(call).property_for(call);
  for (int up = call.integer(0, 1, 0, 1000); up > 0 && node != nullptr; --up) node = node->parent;
  return Scope::wrap(node);
}

Value any_function(Id name) {
  if (name == "comp"_id) return find_composition;
  if (name == "propertyGroup"_id) return property_group;
  if (const Value function = math_function(name); is_known(function)) return function;
  if (const Value function = timeline_function(name); is_known(function)) return function;
  return geometry_function(name);
}

/// Other spellings of attributes.
Id usual_name(Id name) {
  switch (name) {
    case "_name"_id: return "name"_id;
    case "$bm_transform"_id: return "transform"_id;
    case "anchor_point"_id: return "anchorPoint"_id;
    case "zRotation"_id: return "rotation"_id;
    case "content"_id: return "contents"_id;
    case "effect"_id: return "effects"_id;
    case "mask"_id: return "masks"_id;
    case "shape"_id:
    case "maskPath"_id: return "path"_id;
    default: return name;
  }
}

}  // namespace

const PropertyNode* Scope::find_child(const PropertyNode& parent, Value key) {
  const std::vector<const PropertyNode*>& children = parent.children;
  vm_.spend(children.size() / 4);
  if (key.is(Value::Kind::number)) {
    for (const PropertyNode* child : children) {
      if (child->index == key.number) return child;
    }
    const bool is_place = parent.kind != NodeKind::composition && key.number >= 1 &&
                          key.number <= static_cast<double>(children.size());
    return is_place ? children[static_cast<std::size_t>(key.number) - 1] : nullptr;
  }
  const std::string_view name = vm_.to_string(key);
  vm_.spend(name.size() / 4);
  const Id id = script::id_of(name);
  for (const PropertyNode* child : children) {
    if (child->name_id == id || child->match_name_id == id) return child;
  }
  return parent.attribute(usual_name(id));
}

Value Scope::call(Value object, const Call& call) {
  const PropertyNode* const parent = node_in(object);
  if (parent == nullptr) vm_.fail("a path is not a function");
  Value key = call[0];
  // As in `thisComp.layer(thisLayer, -1)`.
  if (const PropertyNode* other = node_in(key)) key = other->index + call.number(1, 0);
  const PropertyNode* child = find_child(*parent, key);
  if (child != nullptr && child->kind == NodeKind::layer_choice) {
    child = find_child(*child->layer->parent, current(*child));
  }
  // Scripts catch this to find out whether an effect has a parameter.
  if (child == nullptr && parent->parent != nullptr &&
      parent->parent->attribute_id == "effects"_id) {
    vm_.fail("the effect has no such parameter");
  }
  return wrap(child);
}

Value Scope::composition_member(const PropertyNode& composition, Id name) {
  switch (name) {
    case "layer"_id: return wrap(&composition);
    case "numLayers"_id: return static_cast<double>(composition.children.size());
    case "width"_id: return composition.facts->size.x;
    case "height"_id: return composition.facts->size.y;
    case "duration"_id: return composition.facts->out_point / frame_rate();
    case "frameDuration"_id: return 1 / frame_rate();
    case "displayStartTime"_id: return 0.0;
    case "pixelAspect"_id: return 1.0;
    default: return unknown_name();
  }
}

Value Scope::layer_member(const PropertyNode& layer, Id name) {
  const LayerFacts& facts = *layer.facts;
  switch (name) {
    case "time"_id: return now(layer) / frame_rate();
    case "thisLayer"_id: return wrap(&layer);
    case "thisComp"_id: return wrap(layer.parent);
    case "index"_id: return static_cast<double>(layer.index);
    case "inPoint"_id: return facts.in_point / frame_rate();
    case "outPoint"_id: return facts.out_point / frame_rate();
    case "startTime"_id: return facts.start / frame_rate();
    case "width"_id: return facts.size.x;
    case "height"_id: return facts.size.y;
    case "hasParent"_id: return Value::boolean(facts.parent != nullptr);
    case "parent"_id: return wrap(facts.parent);
    case "source"_id: return wrap(facts.source);
    case "active"_id:
      return Value::boolean(now(layer) >= facts.in_point && now(layer) < facts.out_point);
    default: break;
  }
  // A layer has the members of its transform too.
  const PropertyNode* const property = layer.children.front()->attribute(name);
  return property != nullptr ? wrap(property) : unknown_name();
}

Value Scope::property_member(const PropertyNode& property, Id name) {
  switch (name) {
    case "value"_id: return current(property);
    case "numKeys"_id: return static_cast<double>(count_keys(*this, property));
    case "velocity"_id: return velocity_at(*this, vm_, property, now(property));
    case "speed"_id: return vector_length(vm_, velocity_at(*this, vm_, property, now(property)));
    default: return unknown_name();
  }
}

Value Scope::node_member(const PropertyNode& node, Id name) {
  vm_.spend(node.children.size() / 4);
  if (const PropertyNode* child = node.attribute(name)) return wrap(child);
  Value found = unknown_name();
  if (node.kind == NodeKind::composition) found = composition_member(node, name);
  if (node.kind == NodeKind::layer) found = layer_member(node, name);
  if (node.kind >= NodeKind::split_position) found = property_member(node, name);
  if (is_known(found)) return found;
  switch (name) {
    case "name"_id: return Value(node.name);
    case "propertyIndex"_id: return static_cast<double>(node.index);
    case "numProperties"_id: return static_cast<double>(node.children.size());
    case "active"_id:
    case "enabled"_id: return Value::boolean(true);
    case "property"_id:
    case "param"_id: return wrap(&node);
    // A list of contents answers for the group that it is in.
    case "contents"_id: return node.attribute_id == name ? wrap(&node) : found;
    case "transform"_id:
      return node.attribute_id == "contents"_id ? wrap(node.parent->attribute(name)) : found;
    default: return found;
  }
}

Value Scope::member(Value object, Id name) {
  const PropertyNode* const node = node_in(object);
  if (node == nullptr) return geometry_function(name);
  if (const Value found = node_member(*node, usual_name(name)); is_known(found)) return found;
  // Else `position.length` would be the function of that name.
  if (node->kind >= NodeKind::split_position && is_known(math_function(name))) {
    return unknown_name();
  }
  return any_function(name);
}

/// The members of the expression's own property and layer need no object before them.
Value Scope::global(Id name) {
  if (const Value function = any_function(name); is_known(function)) return function;
  switch (name) {
    case "value"_id: return keyframed(property_);
    case "thisProperty"_id: return wrap(&property_);
    case "textIndex"_id:
    case "textTotal"_id:
      evaluator_.varies_ = true;
      return static_cast<double>(name == "textIndex"_id ? unit_.index : unit_.total);
    case "selectorValue"_id: return 100.0;
    default: break;
  }
  if (const Value found = property_member(property_, name); is_known(found)) return found;
  return node_member(*property_.layer, usual_name(name));
}

}  // namespace gnomon::lottie
