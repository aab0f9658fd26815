// KHR_materials_variants. A copy keeps no note of its variant: its parts' materials say it.

#include <algorithm>

#include <fmt/format.h>

#include "gnomon/io/internal/choices.hpp"
#include "gnomon/io/internal/loading.hpp"

namespace gnomon {
namespace {

/// Calls `visit(node, model)` with what a variant makes of each part that has variants.
template <class Visit>
void for_each_variant_model(const ModelInstance& copy, std::size_t variant, const Visit& visit) {
  const detail::Blueprint& blueprint = *detail::ModelFileAccess::blueprint(copy);
  const std::vector<Node>& nodes = detail::ModelFileAccess::parts(copy);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (blueprint.parts[i].variants == detail::no_index || !nodes[i] || !nodes[i].has<Model>())
      continue;
    detail::Blueprint::Part part = blueprint.parts[i];
    const detail::Blueprint::Variants& variants = blueprint.variants[part.variants];
    if (variants.contains(variant)) std::tie(part.mesh, part.material) = variants.at(variant);
    visit(nodes[i], blueprint.model_of(part));
  }
}

}  // namespace

std::vector<std::string> ModelFile::variants() const { return cell().blueprint->variant_names; }

void set_variant(Node copy, std::string_view name) {
  const auto& instance = copy.get<ModelInstance>();
  const std::vector<std::string>& names =
      detail::ModelFileAccess::blueprint(instance)->variant_names;
  const auto found = name.empty() ? names.end() : std::ranges::find(names, name);
  if (!name.empty() && found == names.end()) {
    throw Error(fmt::format("there is no variant '{}'{}", name, detail::choices(names)));
  }
  for_each_variant_model(instance, found - names.begin(), [](Node node, const Model& wanted) {
    const Model& now = node.get<Model>();
    if (now.mesh == wanted.mesh && now.material == wanted.material) return;
    node.edit<Model>([&](Model& model) {
      model.mesh = wanted.mesh;
      model.material = wanted.material;
    });
  });
}

std::string variant_of(Node copy) {
  const auto& instance = copy.get<ModelInstance>();
  const std::vector<std::string>& names =
      detail::ModelFileAccess::blueprint(instance)->variant_names;
  for (std::size_t variant = 0; variant < names.size(); ++variant) {
    bool fits = true;
    for_each_variant_model(instance, variant, [&](Node node, const Model& wanted) {
      fits = fits && node.get<Model>().material == wanted.material;
    });
    if (fits) return names[variant];
  }
  return "";
}

}  // namespace gnomon
