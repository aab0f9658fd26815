// Copies a blueprint into a scene, and brings a copy up to date with a newer blueprint. The first
// is the second with an empty blueprint as the older one.

#include <algorithm>
#include <map>

#include "gnomon/io/internal/loading.hpp"
#include "gnomon/scene/animator.hpp"

namespace gnomon {
namespace {

using detail::Blueprint;
using detail::no_index;
using Part = Blueprint::Part;

/// For each part of `now`, the part of `before` that has the same path, or no_index.
std::vector<std::uint32_t> match_parts(const Blueprint& before, const Blueprint& now) {
  std::vector<std::uint32_t> matches(now.parts.size(), no_index);
  if (before.parts.empty()) return matches;
  std::map<std::pair<std::uint32_t, std::string_view>, std::uint32_t> by_name;
  for (std::uint32_t i = 0; i < before.parts.size(); ++i) {
    by_name[{before.parts[i].parent, before.parts[i].name}] = i;
  }
  for (std::size_t i = 0; i < now.parts.size(); ++i) {
    const Part& part = now.parts[i];
    if (part.parent != no_index && matches[part.parent] == no_index) continue;
    const auto match =
        by_name.find({part.parent == no_index ? no_index : matches[part.parent], part.name});
    if (match != by_name.end()) matches[i] = match->second;
  }
  return matches;
}

/// Gives nodes one kind of component. Nodes that ask for the same index share it.
template <class Component>
class Sharing {
 public:
  template <class Make>
  void give(Node node, std::uint32_t index, const Make& make) {
    node.erase<Component>();
    if (index == no_index) return;
    const auto [first, is_new] = first_users_.try_emplace(index, node);
    is_new ? node.set(make()) : node.share<Component>(first->second);
  }

 private:
  std::map<std::uint32_t, Node> first_users_;
};

template <class Value>
std::optional<Value> value_at(const std::vector<Value>& values, std::uint32_t index) {
  return index == no_index ? std::nullopt : std::optional(values[index]);
}

/// Only what differs between the two blueprints is written, so the program's own changes stay.
class Rebuilder {
 public:
  Rebuilder(const Blueprint& before, const Blueprint& now) : before_(before), now_(now) {}

  /// Takes the node of each old part, and returns that of each new one.
  std::vector<Node> run(Node top, std::vector<Node> old_nodes) {
    const std::vector<std::uint32_t> matches = match_parts(before_, now_);
    nodes_.reserve(now_.parts.size());
    for (std::size_t i = 0; i < now_.parts.size(); ++i) {
      const Part& part = now_.parts[i];
      Node parent = part.parent == no_index ? top : nodes_[part.parent];
      // What the program removed stays removed.
      nodes_.push_back(matches[i] != no_index ? std::exchange(old_nodes[matches[i]], {})
                       : parent               ? parent.add(part.name)
                                              : Node());
    }
    for (Node& obsolete : old_nodes) {
      if (obsolete) obsolete.remove();
    }
    const Part blank;
    for (std::size_t i = 0; i < now_.parts.size(); ++i) {
      if (!nodes_[i]) continue;
      update(nodes_[i], matches[i] == no_index ? blank : before_.parts[matches[i]], now_.parts[i]);
    }
    update_clips(top);
    return std::move(nodes_);
  }

 private:
  void update(Node node, const Part& old, const Part& part) {
    if (part.transform != old.transform) node.set(part.transform);
    update_model(node, old, part);
    if (value_at(before_.cameras, old.camera) != value_at(now_.cameras, part.camera)) {
      part.camera == no_index ? node.erase<Camera>() : node.set(now_.cameras[part.camera]);
    }
    if (value_at(before_.lights, old.light) != value_at(now_.lights, part.light)) {
      const Light current = node.has<Light>() ? node.get<Light>() : Light();
      lights_.give(node, part.light, [&] { return light_for(current, old, part); });
    }
    if (old.skin != no_index || part.skin != no_index) {
      skins_.give(node, part.skin, [&] { return skin_from(now_.skins[part.skin]); });
    }
    if ((old.morph == no_index) != (part.morph == no_index) ||
        (part.morph != no_index &&
         before_.morphs[old.morph].weights != now_.morphs[part.morph].weights)) {
      morphs_.give(node, part.morph, [&] { return now_.morphs[part.morph]; });
    }
  }

  void update_model(Node node, const Part& old, const Part& part) {
    if (part.mesh == no_index) {
      if (old.mesh != no_index) node.erase<Model>();
      return;
    }
    const Model fresh = now_.model_of(part);
    if (old.mesh == no_index) {
      node.set(fresh);
    } else if (node.has<Model>()) {
      const Model stale = before_.model_of(old);
      node.edit<Model>([&](Model& model) {
        if (model.mesh == stale.mesh) model.mesh = fresh.mesh;
        if (model.material == stale.material) model.material = fresh.material;
        if (fresh.visible != stale.visible) model.visible = fresh.visible;
        if (model.casts_shadows == stale.casts_shadows) model.casts_shadows = fresh.casts_shadows;
      });
    }
  }

  /// Files say nothing of shadows, so those settings stay as the program made them.
  Light light_for(const Light& current, const Part& old, const Part& part) const {
    const Light& read = now_.lights[part.light];
    Light light = current;
    if (old.visible != part.visible) light.active = read.active;
    light.type = read.type;
    light.color = read.color;
    light.intensity = read.intensity;
    light.range = read.range;
    light.inner_cone = read.inner_cone;
    light.outer_cone = read.outer_cone;
    return light;
  }

  Skin skin_from(const Blueprint::Skeleton& skeleton) const {
    Skin skin{.joint_from_mesh = skeleton.joint_from_mesh};
    for (const std::uint32_t joint : skeleton.joints) skin.joints.push_back(nodes_[joint]);
    return skin;
  }

  void update_clips(Node top) const {
    if (!top.has<Animator>()) {
      if (before_.clips.empty() && !now_.clips.empty()) top.set(Animator(now_.clips));
      return;
    }
    top.edit<Animator>([&](Animator& animator) {
      for (const Clip& clip : before_.clips) {
        if (std::ranges::find(now_.clips, clip) == now_.clips.end()) {
          detail::AnimatorAccess::remove(animator, clip);
        }
      }
      for (const Clip& clip : now_.clips) {
        if (std::ranges::find(before_.clips, clip) == before_.clips.end()) animator.add(clip);
      }
    });
  }

  const Blueprint& before_;
  const Blueprint& now_;
  std::vector<Node> nodes_;
  Sharing<Light> lights_;
  Sharing<Skin> skins_;
  Sharing<Morph> morphs_;
};

}  // namespace

std::string Blueprint::path_of(std::uint32_t part) const {
  std::vector<std::uint32_t> upwards;
  for (; part != no_index; part = parts[part].parent) upwards.push_back(part);
  std::string path;
  for (auto step = upwards.rbegin(); step != upwards.rend(); ++step) {
    path.append(path.empty() ? "" : "/").append(parts[*step].name);
  }
  return path;
}

void detail::ModelFileAccess::build(const ModelFile& file,
                                    std::shared_ptr<const Blueprint> blueprint, Node top) {
  ModelInstance instance;
  instance.file_ = file;
  instance.top_ = top;
  instance.built_from_ = std::move(blueprint);
  instance.parts_ = Rebuilder(Blueprint(), *instance.built_from_).run(top, {});
  top.set(std::move(instance));
}

void ModelInstance::advance(Node node, Seconds /*delta*/) {
  const std::shared_ptr<const Blueprint>& latest = detail::ModelFileAccess::cell(file_).blueprint;
  if (latest == built_from_ || node != top_) return;
  if (node.has<Animator>()) node.edit<Animator>(detail::AnimatorAccess::let_go);
  parts_ = Rebuilder(*built_from_, *latest).run(node, std::move(parts_));
  built_from_ = latest;
  if (node.has<Animator>()) {
    node.edit<Animator>([&](Animator& animator) { animator.advance(node, 0s); });
  }
}

}  // namespace gnomon
