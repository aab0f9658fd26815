#include "model_parts.hpp"

#include "gnomon/scene/internal/graph.hpp"

namespace gnomon::document {

using detail::Graph;
using detail::ModelFileAccess;
using detail::no_index;

ModelParts::ModelParts(const Scene& scene, SaveContext& context) {
  std::map<const detail::Blueprint*, Node> untouched_tops;
  for (const Node top : scene.nodes_with<ModelInstance>()) {
    const auto& copy = top.get<ModelInstance>();
    if (ModelFileAccess::top(copy) != top) continue;  // The component was merely copied here.
    if (!context.can_refer_to(copy.file())) continue;
    Node& untouched = untouched_tops[ModelFileAccess::blueprint(copy).get()];
    if (!untouched) {
      untouched = untouched_.add("");
      ModelFileAccess::build(copy.file(), ModelFileAccess::blueprint(copy), untouched);
      note_copy(untouched, untouched, untouched_origins_);
    }
    note_copy(top, untouched, origins_);
    tops_.push_back(top);
  }
}

void ModelParts::note_copy(Node top, Node untouched_top, std::vector<Origin>& origins) {
  origins.resize(Graph::of(top).capacity());
  origins[Graph::index_of(top)] = {top, no_index, untouched_top};
  const std::vector<Node>& parts = ModelFileAccess::parts(top.get<ModelInstance>());
  const std::vector<Node>& untouched = ModelFileAccess::parts(untouched_top.get<ModelInstance>());
  for (std::uint32_t part = 0; part < parts.size(); ++part) {
    if (parts[part]) origins[Graph::index_of(parts[part])] = {top, part, untouched[part]};
  }
}

ModelParts::Origin ModelParts::origin_of(Node node) const {
  const auto& origins =
      &Graph::of(node) == &Graph::of(untouched_.root()) ? untouched_origins_ : origins_;
  return Graph::index_of(node) < origins.size() ? origins[Graph::index_of(node)] : Origin();
}

Node ModelParts::parent_in_model(Node top, std::uint32_t part) {
  const auto& copy = top.get<ModelInstance>();
  const std::uint32_t parent = ModelFileAccess::blueprint(copy)->parts[part].parent;
  return parent == no_index ? top : ModelFileAccess::parts(copy)[parent];
}

std::string ModelParts::path_in_model(Node top, std::uint32_t part) {
  return ModelFileAccess::blueprint(top.get<ModelInstance>())->path_of(part);
}

}  // namespace gnomon::document
