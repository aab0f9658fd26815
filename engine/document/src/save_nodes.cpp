#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/internal/graph.hpp"

#include "component_types.hpp"
#include "model_parts.hpp"
#include "nodes.hpp"

namespace gnomon::document {
namespace {

using detail::ComponentType;
using detail::Graph;
using detail::no_index;
using Origin = ModelParts::Origin;

/// The values that animated nodes have at rest. Those are saved, and playback poses them again.
struct RestPose {
  std::map<std::uint32_t, Transform> transforms;  // By node index.
  std::map<const void*, Morph> morphs;            // By the address of the posed one.
  /// By node index: the rest of what clips change in other components, which are saved as they
  /// stand.
  std::map<std::uint32_t, std::vector<PropertyValue>> others;
  /// By node index: what the program has changed since the node was last posed.
  std::map<std::uint32_t, std::vector<PropertyValue>> moved;

  explicit RestPose(const Scene& scene) {
    for (const Node owner : scene.nodes_with<Animator>()) {
      const detail::Rig& rig = detail::AnimatorAccess::rig(owner.get<Animator>());
      for (const detail::Rig::Channel& channel : rig.channels()) {
        if (!channel.driven || !channel.node) continue;
        const auto rest = rig.rest_of(channel);
        const std::uint32_t index = Graph::index_of(channel.node);
        if (std::vector<double> now = rig.overwritten(channel);
            !now.empty() && detail::AnimatorAccess::posed(owner.get<Animator>())) {
          moved[index].push_back({channel.property, std::move(now)});
        }
        if (channel.property > Track::Property::morph_weights) {
          others[index].push_back({channel.property, {rest.begin(), rest.end()}});
          continue;
        }
        if (channel.property == Track::Property::morph_weights) {
          morphs[channel.node.try_get<Morph>()].weights.assign(rest.begin(), rest.end());
          continue;
        }
        const auto entry = transforms.try_emplace(index, channel.node.get<Transform>());
        detail::set_property(entry.first->second, channel.property, rest);
      }
    }
  }
};

class NodeSaver {
 public:
  NodeSaver(const Scene& scene, SaveContext& context)
      : scene_(scene),
        context_(context),
        parts_(scene, context),
        rest_(scene),
        next_part_(Graph::of(scene.root()).capacity(), 0) {}

  JsonValue run();

 private:
  /// The first node to use a component.
  struct FirstUser {
    Node node;
    /// Where it is as the model has it: that copy's top, and the model's component.
    Node top;
    const void* untouched = nullptr;
  };

  void add_place(Node node, const Origin& origin, JsonValue& entry);
  void add_transform(Node node, const Origin& origin, JsonValue& entry);
  void add_components(Node node, const Origin& origin, JsonValue& entry);
  std::optional<JsonValue> component(Node node, const Origin& origin, const ComponentType& type);
  JsonValue component(Node node, const ForeignValue& foreign);
  JsonValue comparable(const ComponentType& type, const void* value, Node top) const;
  JsonValue heading(Node node, const Origin& origin);
  void add_removed_parts(Node top, JsonValue::Array& list);

  const Scene& scene_;
  SaveContext& context_;
  ComponentTypes types_ = component_types();
  ModelParts parts_;
  RestPose rest_;
  /// By node: the least part that can be its next child and still stand where the model has it.
  std::vector<std::uint32_t> next_part_;
  std::map<const void*, FirstUser> first_users_;
  /// The copies and model components for which a first user is as the model has it.
  std::set<std::pair<std::uint32_t, const void*>> claimed_;
};

JsonValue NodeSaver::run() {
  const std::vector<Node> nodes = scene_.nodes_with<Transform>();
  std::vector<JsonValue> bodies(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const Origin origin = parts_.origin_of(nodes[i]);
    try {
      add_place(nodes[i], origin, bodies[i]);
      add_transform(nodes[i], origin, bodies[i]);
      add_components(nodes[i], origin, bodies[i]);
    } catch (const Error& error) {
      throw Error(fmt::format("node \"{}\": {}", nodes[i].path(), error.what()));
    }
  }
  // Only now is it known which nodes need an id.
  JsonValue::Array list;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    auto* body = std::get_if<JsonValue::Object>(&bodies[i].content);
    if (body == nullptr && context_.id_if_any(nodes[i]).empty()) continue;
    list.push_back(heading(nodes[i], parts_.origin_of(nodes[i])));
    if (body == nullptr) continue;
    for (auto& [key, value] : *body) add_member(list.back(), key, std::move(value));
  }
  for (const Node top : parts_.tops()) add_removed_parts(top, list);
  return {std::move(list)};
}

JsonValue NodeSaver::heading(Node node, const Origin& origin) {
  JsonValue entry;
  if (const std::string id = context_.id_if_any(node); !id.empty()) add_member(entry, "id", {id});
  if (!node.parent()) add_member(entry, "root", {true});
  if (origin.part != no_index) {
    add_member(entry, "of", context_.reference_to(origin.top));
    add_member(entry, "part", {ModelParts::path_in_model(origin.top, origin.part)});
  }
  return entry;
}

void NodeSaver::add_place(Node node, const Origin& origin, JsonValue& entry) {
  const Node parent = node.parent();
  const bool is_part = origin.part != no_index;
  if (is_part ? node.name() != origin.untouched.name() : parent || !node.name().empty()) {
    add_member(entry, "name", {node.name()});
  }
  if (parent) {
    std::uint32_t& next = next_part_[Graph::index_of(parent)];
    const bool in_place = is_part && origin.part >= next &&
                          ModelParts::parent_in_model(origin.top, origin.part) == parent;
    next = in_place ? origin.part + 1 : no_index;
    if (!in_place && (is_part || parent.parent()))
      add_member(entry, "parent", context_.reference_to(parent));
  }
  if (origin.top == node) {
    context_.id_of(node);  // For its parts.
    add_member(entry, "instance", context_.reference_to(node.get<ModelInstance>().file()));
  }
}

void NodeSaver::add_transform(Node node, const Origin& origin, JsonValue& entry) {
  const auto rest = rest_.transforms.find(Graph::index_of(node));
  const Transform& own = rest != rest_.transforms.end() ? rest->second : node.get<Transform>();
  const Transform base = origin.untouched ? origin.untouched.get<Transform>() : Transform();
  const auto* foreign = node.try_get<ForeignComponents>();
  const auto add = [&](std::string_view member, const auto& value, const auto& usual) {
    if (value != usual || (foreign != nullptr && std::ranges::count(foreign->placed, member) > 0)) {
      add_member(entry, member, FieldWriter().write(value));
    }
  };
  add("position", own.position, base.position);
  add("rotation", own.rotation, base.rotation);
  add("scale", own.scale, base.scale);
  for (const auto& [member, values] : {std::pair("rest", &rest_.others), {"moved", &rest_.moved}}) {
    const auto found = values->find(Graph::index_of(node));
    if (found != values->end()) add_member(entry, member, FieldWriter().write(found->second));
  }
}

void NodeSaver::add_components(Node node, const Origin& origin, JsonValue& entry) {
  // By name, so that the order does not depend on which types this program knows.
  std::map<std::string_view, std::variant<const ComponentType*, const ForeignValue*>> kinds;
  for (const auto& [name, type] : types_) {
    if (type.find(node) != nullptr ||
        (origin.untouched && type.find(origin.untouched) != nullptr)) {
      kinds.emplace(name, &type);
    }
  }
  if (const auto* foreign = node.try_get<ForeignComponents>()) {
    for (const auto& [name, value] : foreign->by_name) kinds.emplace(name, value.get());
  }
  JsonValue components;
  for (const auto& [name, kind] : kinds) {
    std::optional<JsonValue> json = kind.index() == 0 ? component(node, origin, *std::get<0>(kind))
                                                      : component(node, *std::get<1>(kind));
    if (json) add_member(components, name, std::move(*json));
  }
  if (components != JsonValue()) add_member(entry, "components", std::move(components));
}

/// Nothing, if the model already gives the node this very component.
std::optional<JsonValue> NodeSaver::component(Node node, const Origin& origin,
                                              const ComponentType& type) {
  const void* value = type.find(node);
  if (value == nullptr) return JsonValue();
  const void* untouched = origin.untouched ? type.find(origin.untouched) : nullptr;
  const auto [first, is_first] = first_users_.try_emplace(value, FirstUser{node});
  if (!is_first) {
    if (untouched != nullptr && first->second.untouched == untouched &&
        first->second.top == origin.top)
      return {};
    return context_.reference_to(first->second.node);
  }
  if (const auto rest = rest_.morphs.find(value); rest != rest_.morphs.end()) value = &rest->second;
  if (untouched == nullptr) return context_.writer().write(type, value);

  const std::vector<std::string> changed =
      differing_members(comparable(type, value, origin.top),
                        comparable(type, untouched, parts_.origin_of(origin.untouched).top));
  // A part that stopped sharing the model's component must say so, even if the values are equal.
  if (changed.empty() && claimed_.emplace(Graph::index_of(origin.top), untouched).second) {
    first->second = {node, origin.top, untouched};
    return {};
  }
  return context_.writer().write(type, value, &changed);
}

JsonValue NodeSaver::component(Node node, const ForeignValue& foreign) {
  const auto [first, is_first] = first_users_.try_emplace(&foreign, FirstUser{node});
  if (!is_first) return context_.reference_to(first->second.node);
  JsonValue json = foreign.json;
  detail::change_each_value(json, [&](JsonValue& value) {
    if (const auto* text = value.as<std::string>(); text != nullptr && is_reference(*text))
      value = context_.reference_to(foreign.references.at(*text));
  });
  return json;
}

/// The component with references that are equal in all copies of a model, and that enter no table.
JsonValue NodeSaver::comparable(const ComponentType& type, const void* value, Node top) const {
  const auto id_of = [&](const Handle& handle) -> std::string {
    const Node* node = std::get_if<Node>(&handle);
    if (node == nullptr) return std::to_string(identity_of(handle));
    const Origin origin = *node ? parts_.origin_of(*node) : Origin();
    return origin.top == top ? std::to_string(origin.part) : "elsewhere";
  };
  return FieldWriter(id_of).write(type, value);
}

void NodeSaver::add_removed_parts(Node top, JsonValue::Array& list) {
  const std::vector<Node>& parts = detail::ModelFileAccess::parts(top.get<ModelInstance>());
  for (std::uint32_t part = 0; part < parts.size(); ++part) {
    if (parts[part] || !ModelParts::parent_in_model(top, part)) continue;
    JsonValue& entry = list.emplace_back();
    add_member(entry, "of", context_.reference_to(top));
    add_member(entry, "part", {ModelParts::path_in_model(top, part)});
    add_member(entry, "removed", {true});
  }
}

}  // namespace

JsonValue save_nodes(const Scene& scene, SaveContext& context) {
  return NodeSaver(scene, context).run();
}

}  // namespace gnomon::document
