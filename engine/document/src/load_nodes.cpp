#include <fmt/format.h>

#include "gnomon/core/internal/limits.hpp"
#include "gnomon/io/internal/loading.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/internal/graph.hpp"

#include "component_types.hpp"
#include "descriptions.hpp"
#include "field_reader.hpp"
#include "nodes.hpp"

namespace gnomon::document {
namespace {

using detail::Graph;
using detail::ModelFileAccess;
using detail::no_index;

void collect_references(Json json, ForeignValue& foreign, const LoadContext& context) {
  if (json.is<JsonValue::Array>()) {
    for (const Json item : json.items()) collect_references(item, foreign, context);
  } else if (json.is<JsonValue::Object>()) {
    for (const auto& [key, member] : json.members()) collect_references(member, foreign, context);
  } else if (json.is<std::string>() && is_reference(json.text())) {
    foreign.references.emplace(json.text(), context.find(json));
  }
}

/// Entries may refer to later ones, so each step is done for all before the next.
class NodeLoader {
 public:
  NodeLoader(Json list, Scene& scene, LoadContext& context)
      : entries_(list.items()), nodes_(entries_.size()), scene_(scene), context_(context) {}

  void run() {
    context_.charge_nodes(entries_.size());
    for (const Json entry : entries_) {
      if (!entry["instance"]) continue;
      context_.charge_nodes(
          ModelFileAccess::blueprint(context_.find_as<ModelFile>(entry["instance"])).parts.size());
    }
    for (const auto step : {&NodeLoader::make, &NodeLoader::find_part, &NodeLoader::place})
      for_all(step);
    check_tree();
    for (const auto step : {&NodeLoader::fill, &NodeLoader::share, &NodeLoader::count_particles,
                            &NodeLoader::remove, &NodeLoader::put_at_rest}) {
      for_all(step);
    }
    for (Node node : scene_.nodes_with<Animator>()) {
      node.edit<Animator>([&](Animator& animator) { animator.advance(node, 0s); });
    }
    for_all(&NodeLoader::move_out_of_pose);
  }

 private:
  void for_all(void (NodeLoader::*step)(Json, Node&)) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      entries_[i].blame([&] { (this->*step)(entries_[i], nodes_[i]); });
    }
  }

  void make(Json entry, Node& node) {
    FieldReader(context_).check_members(
        entry, {"id", "root", "of", "part", "name", "parent", "instance", "position", "rotation",
                "scale", "components", "removed", "rest", "moved"});
    if (entry["part"]) return;
    node = entry["root"].flag(false) ? scene_.root() : scene_.add("");
    if (entry["instance"]) {
      const auto file = context_.find_as<ModelFile>(entry["instance"]);
      ModelFileAccess::build(file, ModelFileAccess::snapshot(file), node);
      if (context_.assets().is_missing(file)) {
        graph_.walk(Graph::index_of(node),
                    [&](std::uint32_t part) { return stand_ins_.insert(part).second; });
      }
    }
    if (entry["id"]) context_.define(entry["id"].text(), node, entry["id"]);
  }

  void find_part(Json entry, Node& node) {
    if (!entry["part"]) return;
    auto top = context_.find_as<Node>(entry["of"]);
    if (!top.has<ModelInstance>())
      entry["of"].fail("must refer to a node that has an \"instance\"");
    const auto& copy = top.get<ModelInstance>();
    const std::string_view path = entry["part"].text();
    if (const std::uint32_t part = part_at(*ModelFileAccess::blueprint(copy), path);
        part != no_index) {
      node = ModelFileAccess::parts(copy)[part];
    } else {
      // A bare node stands in, so that what hangs on it or refers to it is not lost.
      context_.warn(entry, fmt::format("{} no longer has the node \"{}\"",
                                       copy.file().path().filename().string(), path));
      node = top.add(std::string(path.substr(path.rfind('/') + 1)));
    }
    if (entry["id"]) context_.define(entry["id"].text(), node, entry["id"]);
  }

  std::uint32_t part_at(const detail::Blueprint& blueprint, std::string_view path) {
    auto& children = parts_by_name_[&blueprint];
    const bool is_new = children.empty();
    for (std::uint32_t i = 0; is_new && i < blueprint.parts.size(); ++i) {
      const detail::Blueprint::Part& part = blueprint.parts[i];
      children[{part.parent, part.name}] = i;
      if (!part.alias.empty()) children.try_emplace({part.parent, part.alias}, i);
    }
    for (std::uint32_t part = no_index;;) {
      const std::size_t slash = path.find('/');
      const auto child = children.find({part, path.substr(0, slash)});
      if (child == children.end()) return no_index;
      part = child->second;
      if (slash == std::string_view::npos) return part;
      path.remove_prefix(slash + 1);
    }
  }

  void place(Json entry, Node& node) {
    if (entry["name"]) node.set_name(std::string(entry["name"].text()));
    if (entry["parent"] && node == scene_.root())
      entry["parent"].fail("the root cannot become its own descendant");
    if (entry["parent"] || (!entry["part"] && node != scene_.root())) {
      // Also to the parent that it has, for its place among its siblings. `check_tree` finds
      // cycles.
      const Node parent = entry["parent"] ? context_.find_as<Node>(entry["parent"]) : scene_.root();
      graph_.reparent(Graph::index_of(node), Graph::index_of(parent));
    }
    for (const char* member : {"position", "rotation", "scale"}) {
      if (!entry[member] || !entry["part"] || !is_stand_in(node)) continue;
      edit_foreign(node, [&](ForeignComponents& kept) { kept.placed.emplace_back(member); });
    }
    node.edit<Transform>([&](Transform& transform) {
      FieldReader reader(context_);
      reader.read(entry["position"], transform.position);
      reader.read(entry["rotation"], transform.rotation);
      reader.read(entry["scale"], transform.scale);
    });
  }

  /// One walk from the root, where a search for a cycle at each new parent would be quadratic.
  void check_tree() const {
    // Nothing recurses over nodes, so the usual limit, which is for JSON, does not bind their
    // depth.
    const std::uint64_t limit = context_.options().model_limits.nesting;
    std::vector<std::uint32_t> depths(graph_.capacity(), no_index);
    graph_.walk(Graph::root, [&](std::uint32_t node) {
      depths[node] = node == Graph::root ? 0 : depths[graph_.parent(node)] + 1;
      if (limit < ModelLimits().nesting)
        detail::check_nesting(depths[node], limit, graph_.name(node));
      return true;
    });
    for (std::size_t i = entries_.size(); i-- > 0;) {
      if (depths[Graph::index_of(nodes_[i])] != no_index) continue;
      entries_[i].fail("its chain of parents leads to a node that is its own descendant");
    }
  }

  bool is_stand_in(Node node) const { return stand_ins_.contains(Graph::index_of(node)); }

  void count_particles(Json /*entry*/, Node& node) { context_.charge_particles(node); }

  void fill(Json entry, Node& node) {
    std::set<std::string_view> seen;
    for (const auto& [name, json] : entry["components"].members()) {
      if (!seen.insert(name).second) json.fail("is given twice, so it is not clear which counts");
      const auto type = types_.find(name);
      const bool engines = name.find('.') == std::string_view::npos;
      if (engines && type == types_.end()) {
        context_.warn(
            json,
            fmt::format(
                "the engine has no component \"{}\", and a program's own have a dot in their names",
                name));
      }
      // On a node of a missing model, a component holds only what differs from the model's.
      const bool partial = engines && is_stand_in(node) && (entry["part"] || name == "animator");
      if (json.is<std::string>() && !partial) continue;
      if (type != types_.end() && !partial) {
        json ? FieldReader(context_).read(json, type->second, node) : type->second.erase(node);
      } else if (json || partial) {
        keep_verbatim(node, name, json);
      }
    }
  }

  void share(Json entry, Node& node) {
    for (const auto& [name, json] : entry["components"].members()) {
      if (!json.is<std::string>()) continue;
      const auto source = context_.find_as<Node>(json);
      const auto type = types_.find(name);
      const auto* foreign = source.try_get<ForeignComponents>();
      if (type != types_.end() && type->second.find(source) != nullptr) {
        type->second.share(node, source);
      } else if (is_stand_in(source)) {
        keep_verbatim(node, name, json);
      } else if (foreign != nullptr && foreign->by_name.contains(name)) {
        keep_foreign(node, name, foreign->by_name.find(name)->second);
      } else {
        context_.warn(json, fmt::format("the node that it refers to has no \"{}\" to share", name));
      }
    }
  }

  static void edit_foreign(Node node, const std::function<void(ForeignComponents&)>& change) {
    if (!node.has<ForeignComponents>()) node.set(ForeignComponents());
    node.edit<ForeignComponents>(change);
  }

  static void keep_foreign(Node node, std::string_view name,
                           const std::shared_ptr<const ForeignValue>& value) {
    edit_foreign(node, [&](ForeignComponents& kept) { kept.by_name[std::string(name)] = value; });
  }

  void keep_verbatim(Node node, std::string_view name, Json json) {
    const auto foreign = std::make_shared<ForeignValue>(ForeignValue{json.value()});
    collect_references(json, *foreign, context_);
    keep_foreign(node, name, foreign);
  }

  void write_properties(Json list, Node node) {
    std::vector<PropertyValue> values;
    FieldReader(context_).read(list, values);
    for (const PropertyValue& value : values) {
      if (node) detail::write_property(node, value.property, value.numbers);
    }
  }
  void put_at_rest(Json entry, Node& node) { write_properties(entry["rest"], node); }
  void move_out_of_pose(Json entry, Node& node) { write_properties(entry["moved"], node); }

  void remove(Json entry, Node& node) {
    if (entry["removed"].flag(false) && node) node.remove();
  }

  std::vector<Json> entries_;
  std::vector<Node> nodes_;
  Scene& scene_;
  LoadContext& context_;
  Graph& graph_ = Graph::of(scene_.root());
  std::set<std::uint32_t> stand_ins_;  // The nodes of models that are missing.
  ComponentTypes types_ = component_types();
  std::map<const void*, std::map<std::pair<std::uint32_t, std::string_view>, std::uint32_t>>
      parts_by_name_;
};

}  // namespace

void load_nodes(Json list, Scene& scene, LoadContext& context) {
  NodeLoader(list, scene, context).run();
}

}  // namespace gnomon::document
