#include "unsaved.hpp"

#include <set>

#include <fmt/format.h>

#include "gnomon/scene/internal/graph.hpp"

#include "component_types.hpp"

namespace gnomon::document {
namespace {

/// The numbers of the types that are saved, or left out on purpose.
std::set<std::size_t> accounted_types() {
  std::set<std::size_t> numbers = ignored_component_types();
  numbers.insert({detail::component_type<ModelInstance>(),
                  detail::component_type<ForeignComponents>(),
                  detail::component_type<LoadedAssets>()});
  for (const auto& [name, type] : component_types()) {
    numbers.insert(detail::register_component_type(*type.type));
  }
  return numbers;
}

std::string explain_loss(const std::string& type, Node user) {
  if (!type.starts_with("gnomon::")) {
    return fmt::format(
        "{}, which node \"{}\" has, is left out: see register_component and ignore_component", type,
        user.path());
  }
  // The engine keeps some of its own state in private components.
  if (type.ends_with("::NodeTransitions") || type.ends_with("::CameraFlight")) {
    return fmt::format("node \"{}\" is in a transition, and is saved as it stands", user.path());
  }
  return fmt::format("scene files cannot hold {}, which node \"{}\" has", type, user.path());
}

}  // namespace

void warn_of_unsaved_components(const Scene& scene, const SaveContext& context) {
  detail::Graph& graph = detail::Graph::of(scene.root());
  const std::set<std::size_t> accounted = accounted_types();
  for (std::size_t type = 0; type < graph.pools().size(); ++type) {
    const detail::ComponentPool* pool = graph.pools()[type].get();
    if (pool == nullptr || accounted.contains(type)) continue;
    const std::string name = detail::component_type_name(type);
    // It stays on the root when its transitions are over. SaveContext warns for each material.
    if (name.ends_with("::MaterialTransitions")) continue;
    for (std::uint32_t slot = 0; slot < pool->slot_count(); ++slot) {
      if (pool->owner_of(slot) == detail::no_index) continue;
      context.warn(explain_loss(name, graph.handle(pool->owner_of(slot))));
      break;
    }
  }
}

}  // namespace gnomon::document
