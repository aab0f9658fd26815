// Transitions on nodes and materials. They run as hidden components, which Scene::update advances.

#include <map>

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/core/internal/first_error.hpp"
#include "gnomon/scene/scene.hpp"

#include "field_motion.hpp"

namespace gnomon {
namespace {

using detail::described;
using detail::Described;
using detail::DueCallbacks;

struct NodeTransitions {
  struct Entry {
    detail::ComponentEditor editor = nullptr;
    detail::FieldMotion members;
  };
  std::map<std::size_t, Entry> by_type;

  /// Whether it has none left.
  bool drop_resting() {
    std::erase_if(by_type, [](const auto& entry) { return !entry.second.members.moving(); });
    return by_type.empty();
  }

  void advance(Node node, Seconds delta) {
    DueCallbacks due;
    detail::FirstError errors;
    for (auto& [type, entry] : by_type) {
      Entry& moving = entry;
      errors.attempt([&] { advance_one(node, moving, delta, due); });
    }
    if (drop_resting())
      node.erase<NodeTransitions>();  // The component is destroyed after this returns.
    errors.attempt([&] { detail::run_callbacks(due); });
    errors.rethrow();
  }

  static void advance_one(Node node, Entry& entry, Seconds delta, DueCallbacks& due) {
    const auto step = [&](Described now) {
      entry.members.advance(now, delta, due);
      return true;
    };
    try {
      const void* stored = entry.editor(node, nullptr, std::cref(step));
      stored != nullptr ? entry.members.note_written(stored) : void(entry = {});
    } catch (const Error&) {
      // The component's own `validate` refused a value on the way, so it keeps the one before.
      if (!entry.members.moving()) throw;
    }
  }
};

/// On a scene's root.
struct MaterialTransitions {
  struct Entry {
    Material material;
    detail::FieldMotion members;

    void write(const MaterialData& data) {
      if (data != *material) material.set(data);
      members.note_written(&data);
    }
  };
  std::map<std::uint64_t, Entry> by_id;

  void advance(Node /*root*/, Seconds delta) {
    DueCallbacks due;
    for (auto entry = by_id.begin(); entry != by_id.end();) {
      Entry& motion = entry->second;
      MaterialData data = *motion.material;
      motion.members.advance(described(data), delta, due);
      motion.write(data);
      entry = motion.members.moving() ? std::next(entry) : by_id.erase(entry);
    }
    detail::run_callbacks(due);
  }
};

}  // namespace

void detail::start_transition(Node node, std::size_t type, ComponentEditor editor, Described now,
                              const void* target, const Transition& transition) {
  validate_ranges({const_cast<void*>(target), now.size, now.list});
  if (!node.has<NodeTransitions>()) node.set(NodeTransitions());
  DueCallbacks due;
  // In place, since `edit` would tell the renderer that the node has changed.
  auto& transitions = const_cast<NodeTransitions&>(node.get<NodeTransitions>());
  NodeTransitions::Entry& entry = transitions.by_type[type];
  entry.editor = editor;
  const auto start = [&](Described goal) {
    entry.members.retarget(now, goal, transition, due);
    return true;
  };
  entry.members.note_written(editor(node, target, std::cref(start)));
  if (transitions.drop_resting()) node.erase<NodeTransitions>();
  run_callbacks(due);
}

void detail::look_ahead(Node node, std::size_t type, void* copy) {
  const auto* transitions = node.try_get<NodeTransitions>();
  if (transitions == nullptr || !transitions->by_type.contains(type)) return;
  transitions->by_type.at(type).members.look_ahead(copy);
}

void Scene::set(const Material& material, const MaterialData& data, const Transition& transition) {
  data.validate();
  const MaterialData& now = *material;
  if (!root_.has<MaterialTransitions>()) root_.set(MaterialTransitions());
  DueCallbacks due;
  root_.edit<MaterialTransitions>([&](MaterialTransitions& transitions) {
    MaterialTransitions::Entry& entry = transitions.by_id[material.id()];
    entry.material = material;
    MaterialData goal = data;  // NOLINT(performance-*): `retarget` writes to it.
    entry.members.retarget(described(now), described(goal), transition, due);
    entry.write(goal);
  });
  detail::run_callbacks(due);
}

MaterialData Scene::target(const Material& material) const {
  MaterialData data = *material;
  const auto* transitions = root_.try_get<MaterialTransitions>();
  if (transitions != nullptr && transitions->by_id.contains(material.id())) {
    transitions->by_id.at(material.id()).members.look_ahead(&data);
  }
  return data;
}

}  // namespace gnomon
