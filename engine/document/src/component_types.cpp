#include "component_types.hpp"

#include <mutex>

#include <fmt/format.h>

#include "gnomon/scene/clipping.hpp"
#include "gnomon/scene/decal.hpp"
#include "gnomon/scene/internal/sprite_set.hpp"
#include "gnomon/scene/scalar_colors.hpp"

#include "descriptions.hpp"

namespace gnomon {

template <>
Instances detail::ComponentType::copy_or_default(const Instances* /*component*/) {
  return Instances(Model());
}

namespace {

using detail::ComponentType;

std::mutex registry_mutex;

std::set<std::size_t>& ignored_types() {
  static std::set<std::size_t> numbers{detail::component_type<detail::SpriteSet>()};
  return numbers;
}

/// Users' names must hold a dot, so that no later release's own component can take one of them.
document::ComponentTypes& registry() {
  static document::ComponentTypes types = [] {
    document::ComponentTypes built_in;
    for (const ComponentType& type : {
             ComponentType::of<Animator>("animator"),
             ComponentType::of<Camera>("camera"),
             ComponentType::of<Clipping>("clipping"),
             ComponentType::of<Decal>("decal"),
             ComponentType::of<Instances>("instances"),
             ComponentType::of<Layers>("layers"),
             ComponentType::of<Light>("light"),
             ComponentType::of<Lines>("lines"),
             ComponentType::of<Model>("model"),
             ComponentType::of<Morph>("morph"),
             ComponentType::of<Outline>("outline"),
             ComponentType::of<Particles>("particles"),
             ComponentType::of<Points>("points"),
             ComponentType::of<Polygons>("polygons"),
             ComponentType::of<ScalarColors>("scalar_colors"),
             ComponentType::of<Skin>("skin"),
             ComponentType::of<Sprite>("sprite"),
         }) {
      built_in.emplace(type.name, type);
    }
    return built_in;
  }();
  return types;
}

}  // namespace

document::ComponentTypes document::component_types() {
  const std::scoped_lock lock(registry_mutex);
  return registry();
}

std::set<std::size_t> document::ignored_component_types() {
  const std::scoped_lock lock(registry_mutex);
  return ignored_types();
}

std::vector<ComponentType> detail::registered_components() {
  std::vector<ComponentType> own;
  for (const auto& [name, type] : document::component_types()) {
    if (name.find('.') != std::string::npos) own.push_back(type);
  }
  return own;
}

void detail::ignore_component(std::size_t type) {
  const std::scoped_lock lock(registry_mutex);
  ignored_types().insert(type);
}

void detail::register_component(ComponentType type) {
  if (type.name.find('.') == std::string::npos) {
    throw Error(
        fmt::format(R"(the component name "{0}" needs a prefix, as in "my_game.{0}")", type.name));
  }
  const std::scoped_lock lock(registry_mutex);
  for (const auto& [name, known] : registry()) {
    if ((name == type.name) == (*known.type == *type.type)) continue;
    throw Error(fmt::format(R"(cannot register "{}": {} is registered as "{}")", type.name,
                            name == type.name ? "another type" : "that type", name));
  }
  std::string name = type.name;
  registry().emplace(std::move(name), std::move(type));
}

}  // namespace gnomon
