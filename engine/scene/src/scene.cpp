#include "gnomon/scene/scene.hpp"

#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/internal/graph.hpp"

namespace gnomon {

Scene::Scene() : root_(detail::Graph::acquire().handle(detail::Graph::root)) {}
Scene::Scene(Scene&& other) noexcept : Scene() { std::swap(root_, other.root_); }

Scene& Scene::operator=(Scene&& other) noexcept {
  Scene taken(std::move(other));
  std::swap(root_, taken.root_);
  return *this;
}

Scene::~Scene() { detail::Graph::release(*root_.graph_); }

std::size_t Scene::size() const { return root_.graph_->size() - 1; }

std::vector<Node> Scene::nodes_in(const detail::ComponentPool* components) const {
  detail::Graph& graph = *root_.graph_;
  std::vector<Node> nodes;
  graph.walk(detail::Graph::root, [&](std::uint32_t node) {
    if (components == nullptr || components->slot_of(node) != detail::no_index) {
      nodes.push_back(graph.handle(node));
    }
    return true;
  });
  return nodes;
}

void Scene::update(Seconds delta) {
  detail::require_at_least("the time step", delta.count(), 0);
  root_.graph_->advance(delta);
}

Seconds Scene::time() const { return root_.graph_->time(); }

}  // namespace gnomon
