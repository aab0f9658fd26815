#include "fbx/nodes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "formats/node_graph.hpp"

namespace gnomon::io::fbx {
namespace {

void check_expansion(const Objects& objects, const Import& import) {
  NodeGraph graph(import);
  std::map<const Object*, std::size_t> numbers{{&objects.root(), 0}};
  for (const Object* object : objects.in_order()) {
    if (object->kind() == "Model") numbers[object] = graph.add(std::string(object->name));
  }
  for (const auto& [model, number] : numbers) {
    for (const Object* child : model->all("Model")) graph.link(number, numbers.at(child));
  }
  graph.expand();
}

bool is_uniform(DVec3 scale) {
  return std::abs(scale.x - scale.y) + std::abs(scale.x - scale.z) <= 1e-3 * std::abs(scale.x);
}

DVec3 own_scale(const Object& model, const Take& take, Moment moment) {
  return take.value(model, "Lcl Scaling", model.vector("Lcl Scaling", DVec3(1)), moment);
}

bool ever_stretches(const Object& model, std::span<const Take> takes, Import& import) {
  import.charge_steps(takes.size());
  for (const Take& take : takes) {
    std::vector<const Curve*> curves;
    take.add_curves(model, "Lcl Scaling", curves);
    for (const Curve* curve : curves) {
      import.charge(curve->keys.size() * curves.size());
      const auto is_even = [&](const Curve::Key& key) {
        return is_uniform(own_scale(model, take, {key.time}));
      };
      if (!std::ranges::all_of(curve->keys, is_even)) return true;
    }
  }
  return !is_uniform(own_scale(model, {}, {}));
}

}  // namespace

Nodes::Nodes(const Objects& objects, std::span<const Take> takes, std::uint32_t root,
             Import& import)
    : import_(import), by_blender_(objects.by_blender()) {
  check_expansion(objects, import);
  for (const Object* model : objects.root().all("Model")) place(*model, no_index, root, takes);
}

void Nodes::place(const Object& model, std::uint32_t parent, std::uint32_t parent_part,
                  std::span<const Take> takes) {
  import_.charge_steps(model.sources.size());  // Each instance looks through them anew.
  import_.charge_planning(model.name.size());
  Placed node{&model, parent};
  const double inheritance = model.number("InheritType", 1);
  if (parent != no_index && (inheritance == 0 || inheritance == 2)) {
    node.undoes_scale = true;
    node.scale_from = inheritance == 0 ? parent : placed_[parent].scale_from;
  }
  node.stretches = ever_stretches(model, takes, import_) ||
                   (node.scale_from != no_index && placed_[node.scale_from].stretches);
  if (node.undoes_scale && placed_[parent].stretches) {
    node.compensator = import_.add_part(parent_part, fmt::format("{} scale", model.name));
  }
  const auto [above, own] = transforms(node, {}, {});
  if (node.compensator != no_index) {
    above.validate();
    import_.part(node.compensator).transform = above;
  }
  node.part = import_.add_part(node.compensator != no_index ? node.compensator : parent_part,
                               model.name, own);
  import_.part(node.part).visible = model.number("Visibility", 1) > 0;
  // In Blender, hiding an armature leaves its meshes in view.
  import_.part(node.part).hides_with_parent =
      !by_blender_ && model.number("Visibility Inheritance", 1) != 0;
  if (const int before = namesakes_[model.name]++; before > 0) {
    import_.part(node.part).alias = fmt::format("{}{:03}", model.name, before);
  }
  parts_.try_emplace(&model, node.part);
  const auto index = static_cast<std::uint32_t>(placed_.size());
  placed_.push_back(node);
  for (const Object* child : model.all("Model")) place(*child, index, node.part, takes);
}

std::uint32_t Nodes::part_of(const Object* model) const {
  const auto found = parts_.find(model);
  return found == parts_.end() ? no_index : found->second;
}

Vec3 Nodes::whole_scale(std::uint32_t node, const Take& take, Moment moment) const {
  DVec3 scale(1);
  for (; node != no_index; node = placed_[node].scale_from) {
    import_.charge_steps(1);
    scale *= own_scale(*placed_[node].model, take, moment);
  }
  return glm::clamp(scale, -1e18, 1e18);
}

std::pair<Transform, Transform> Nodes::transforms(const Placed& node, const Take& take,
                                                  Moment moment) const {
  Transform own = local_transform(*node.model, take, moment);
  const bool only_reorders = node.scale_from == node.parent && node.compensator == no_index;
  if (!node.undoes_scale || only_reorders) return {{}, own};
  Vec3 undo = whole_scale(node.parent, take, moment);
  for (int axis = 0; axis < 3; ++axis)
    undo[axis] = std::abs(undo[axis]) > 1e-9F ? 1 / undo[axis] : 1;
  own.scale *= whole_scale(node.scale_from, take, moment);
  if (node.compensator != no_index)
    return {{.position = std::exchange(own.position, DVec3(0)), .scale = undo}, own};
  own.scale *= undo;
  return {{}, own};
}

void Nodes::add_tracks(const Take& take, ClipBaker& baker) const {
  import_.charge_steps(placed_.size());
  for (const Placed& node : placed_) {
    std::vector<const Curve*> curves;
    take.add_curves(*node.model, "Visibility", curves);
    const auto shows = [&](Moment at) {
      return take.value(*node.model, "Visibility", DVec3(node.model->number("Visibility", 1)), at)
                 .x > 0;
    };
    // Maya keys it along with all else.
    const bool is_still = std::ranges::all_of(curves, &Curve::is_constant) &&
                          shows({}) == import_.part(node.part).visible;
    if (!is_still) baker.add_visibility(node.part, curves, shows);
    curves.clear();
    for (const std::string_view property : transform_properties)
      take.add_curves(*node.model, property, curves);
    const bool follows_scale =
        node.undoes_scale && (node.scale_from != node.parent || node.compensator != no_index);
    for (std::uint32_t above = follows_scale ? node.parent : no_index; above != no_index;
         above = placed_[above].scale_from) {
      import_.charge_steps(1);
      take.add_curves(*placed_[above].model, "Lcl Scaling", curves);
    }
    if (curves.empty()) continue;
    baker.add_transform(node.part, curves,
                        [&](Moment at) { return transforms(node, take, at).second; });
    if (node.compensator == no_index) continue;
    baker.add_transform(node.compensator, curves,
                        [&](Moment at) { return transforms(node, take, at).first; });
  }
}

}  // namespace gnomon::io::fbx
