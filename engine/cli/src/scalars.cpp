#include "scalars.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "gnomon/io/internal/choices.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/scalar_colors.hpp"

namespace gnomon::cli {
namespace {

template <class Visit>
void for_each_scalars(const Scene& scene, const Visit& visit) {
  for (const Node node : scene.nodes_with<Model>()) {
    const Mesh mesh = node.get<Model>().mesh;
    if (!mesh) continue;
    for (const VertexScalars& scalars : mesh->scalars) visit(node, scalars);
  }
}

/// Without the outermost hundredths, since a few mirrors in a scan are far brighter than all else.
/// Values that repeat much are classes, of which the rare ones matter too.
ScalarRange telling_range(std::vector<double> sample) {
  if (sample.empty()) return {};
  std::ranges::sort(sample);
  const ScalarRange whole{sample.front(), sample.back()};
  const ScalarRange most{sample[sample.size() / 100], sample[sample.size() * 99 / 100]};
  const auto kinds = std::unique(sample.begin(), sample.end()) - sample.begin();
  return kinds <= 32 || most.min == most.max ? whole : most;
}

}  // namespace

std::vector<std::string> scalar_names(const Scene& scene) {
  std::vector<std::string> names;
  for_each_scalars(scene, [&](Node /*node*/, const VertexScalars& scalars) {
    if (std::ranges::find(names, scalars.name) == names.end()) names.push_back(scalars.name);
  });
  return names;
}

std::string shown_scalars(const Scene& scene) {
  const std::vector<Node> nodes = scene.nodes_with<ScalarColors>();
  return nodes.empty() ? "" : nodes.front().get<ScalarColors>().name;
}

void show_scalars(const Scene& scene, const std::string& name) {
  std::vector<Node> nodes;
  std::vector<double> sample;
  for_each_scalars(scene, [&](Node node, const VertexScalars& scalars) {
    if (scalars.name != name) return;
    nodes.push_back(node);
    for (std::size_t i = 0; i < scalars.size(); i += 1 + scalars.size() / 100'000) {
      if (std::isfinite(scalars.at(i))) sample.push_back(scalars.at(i));
    }
  });
  if (nodes.empty() && !name.empty()) {
    throw Error(
        fmt::format("there are no scalars '{}'{}", name, detail::choices(scalar_names(scene))));
  }
  for (const Node node : scene.nodes_with<ScalarColors>()) {
    if (!node.get<ScalarColors>().name.empty()) node.erase<ScalarColors>();
  }
  const ScalarColors colors{.name = name, .range = telling_range(std::move(sample))};
  for (const Node node : nodes) node.set(colors);
}

}  // namespace gnomon::cli
