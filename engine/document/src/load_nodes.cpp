#include <fmt/core.h>

#include "gnomon/core/internal/limits.hpp"
#include "gnomon/io/internal/loading.hpp"
#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/particles.hpp"

#include "component_types.hpp"
#include "field_reader.hpp"
#include "nodes.hpp"

namespace gnomon::document {
namespace {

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
    for (const auto step :
         {&NodeLoader::make, &NodeLoader::find_part, &NodeLoader::place, &NodeLoader::fill,
          &NodeLoader::share, &NodeLoader::count_particles, &NodeLoader::remove}) {
      for (std::size_t i = 0; i < entries_.size(); ++i) {
        entries_[i].blame([&] { (this->*step)(entries_[i], nodes_[i]); });
      }
    }
    check_all_depths();
    for (Node node : scene_.nodes_with<Animator>()) {
      node.edit<Animator>([&](Animator& animator) { animator.advance(node, 0s); });
    }
  }

 private:
  void make(Json entry, Node& node) {
    FieldReader(context_).check_members(
        entry, {"id", "root", "of", "part", "name", "parent", "instance", "position", "rotation",
                "scale", "components", "removed"});
    if (entry["part"]) return;
    node = entry["root"].flag(false) ? scene_.root() : scene_.add("");
    if (entry["instance"]) {
      const auto file = context_.find_as<ModelFile>(entry["instance"]);
      ModelFileAccess::build(file, ModelFileAccess::snapshot(file), node);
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
    for (auto i = static_cast<std::uint32_t>(children.size()); i < blueprint.parts.size(); ++i) {
      children[{blueprint.parts[i].parent, blueprint.parts[i].name}] = i;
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
    if (entry["parent"]) {
      const auto parent = context_.find_as<Node>(entry["parent"]);
      // Moving a node that has children searches its new ancestors for a cycle, which this bounds.
      std::size_t depth = 0;
      for (Node above = parent; above && !node.children().empty(); above = above.parent()) {
        check_depth(++depth, node);
      }
      node.set_parent(parent);
    } else if (!entry["part"] && node != scene_.root()) {
      node.set_parent(scene_.root());  // For its place among its siblings.
    }
    node.edit<Transform>([&](Transform& transform) {
      FieldReader reader(context_);
      reader.read(entry["position"], transform.position);
      reader.read(entry["rotation"], transform.rotation);
      reader.read(entry["scale"], transform.scale);
    });
  }

  void check_depth(std::size_t depth, Node node) const {
    detail::check_nesting(depth, context_.options().model_limits.nesting, node.name());
  }

  void check_all_depths() const {
    for (std::vector<std::pair<Node, std::size_t>> pending{{scene_.root(), 0}}; !pending.empty();) {
      const auto [node, depth] = pending.back();
      pending.pop_back();
      check_depth(depth, node);
      for (const Node child : node.children()) pending.emplace_back(child, depth + 1);
    }
  }

  /// Particles take their memory only once the scene runs.
  void count_particles(Json /*entry*/, Node& node) {
    constexpr double bytes_each = 128;
    if (!node.has<Particles>()) return;
    const ParticleOptions& options = node.get<Particles>().options();
    const double alive =
        std::min<double>(options.limit, options.burst + options.rate * options.lifetime.count());
    context_.charge_unpacked(static_cast<std::uint64_t>(alive * bytes_each));
  }

  void fill(Json entry, Node& node) {
    for (const auto& [name, json] : entry["components"].members()) {
      if (json.is<std::string>()) continue;
      if (const auto type = types_.find(name); type != types_.end()) {
        json ? FieldReader(context_).read(json, type->second, node) : type->second.erase(node);
      } else if (json) {
        const auto foreign = std::make_shared<ForeignValue>(ForeignValue{json.value()});
        collect_references(json, *foreign, context_);
        keep_foreign(node, name, foreign);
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
      } else if (foreign != nullptr && foreign->by_name.contains(name)) {
        keep_foreign(node, name, foreign->by_name.find(name)->second);
      } else {
        context_.warn(json, fmt::format("the node that it refers to has no \"{}\" to share", name));
      }
    }
  }

  static void keep_foreign(Node node, std::string_view name,
                           std::shared_ptr<const ForeignValue> value) {
    if (!node.has<ForeignComponents>()) node.set(ForeignComponents());
    node.edit<ForeignComponents>(
        [&](ForeignComponents& kept) { kept.by_name[std::string(name)] = std::move(value); });
  }

  void remove(Json entry, Node& node) {
    if (entry["removed"].flag(false) && node) node.remove();
  }

  std::vector<Json> entries_;
  std::vector<Node> nodes_;
  Scene& scene_;
  LoadContext& context_;
  ComponentTypes types_ = component_types();
  std::map<const void*, std::map<std::pair<std::uint32_t, std::string_view>, std::uint32_t>>
      parts_by_name_;
};

}  // namespace

void load_nodes(Json list, Scene& scene, LoadContext& context) {
  NodeLoader(list, scene, context).run();
}

}  // namespace gnomon::document
