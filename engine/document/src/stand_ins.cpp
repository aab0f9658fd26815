#include "stand_ins.hpp"

#include <algorithm>
#include <tuple>

#include "gnomon/io/internal/loading.hpp"

namespace gnomon::document {
namespace {

using detail::Blueprint;
using detail::Json;

using Blueprints = std::map<std::string, Blueprint, std::less<>>;

void add_named_parts(Json nodes, Blueprints& blueprints) {
  std::map<std::string, Blueprint*, std::less<>> by_top;
  for (const Json entry : nodes.items()) {
    if (!entry["instance"]) continue;
    by_top['@' + std::string(entry["id"].text(""))] =
        &blueprints[std::string(entry["instance"].text())];
  }
  std::map<std::tuple<const Blueprint*, std::uint32_t, std::string_view>, std::uint32_t> parts;
  for (const Json entry : nodes.items()) {
    const auto top = by_top.find(entry["of"].text(""));
    if (!entry["part"] || top == by_top.end()) continue;
    Blueprint& blueprint = *top->second;
    const std::string_view path = entry["part"].text();
    std::uint32_t parent = detail::no_index;
    for (std::size_t start = 0, end = 0; start <= path.size(); start = end + 1) {
      end = std::min(path.find('/', start), path.size());
      const std::string_view name = path.substr(start, end - start);
      const auto [part, added] =
          parts.try_emplace({&blueprint, parent, name}, blueprint.parts.size());
      if (added) blueprint.parts.push_back({std::string(name), parent});
      parent = part->second;
    }
  }
}

template <class Data>
void add_named_resources(Json table, const Data& blank,
                         std::vector<detail::Named<Resource<Data>>> Blueprint::*list,
                         Blueprints& blueprints) {
  for (const auto& [id, entry] : table.members()) {
    if (!entry["model"]) continue;
    const std::string name(entry["name"].text());
    Data data = blank;
    if constexpr (requires { data.name; }) data.name = name;
    (blueprints[std::string(entry["model"].text())].*list)
        .push_back({name, Resource<Data>(std::move(data))});
  }
}

}  // namespace

bool LoadedAssets::is_missing(const ModelFile& model) const {
  return std::ranges::find(missing_models, model) != missing_models.end();
}

const SavedArtwork* LoadedAssets::artwork_of(const Item& item) const {
  const auto found =
      std::ranges::find(missing_artwork, item, &std::pair<Item, SavedArtwork>::first);
  const bool blank =
      found != missing_artwork.end() && item && std::holds_alternative<Group>(item.content());
  return blank ? &found->second : nullptr;
}

StandInModels::StandInModels(Json scene_file) {
  const TextureData white{Image({1, 1}, {255, 255, 255, 255})};
  add_named_parts(scene_file["nodes"], by_reference_);
  add_named_resources(scene_file["meshes"], {}, &Blueprint::meshes, by_reference_);
  add_named_resources(scene_file["materials"], {}, &Blueprint::materials, by_reference_);
  add_named_resources(scene_file["textures"], white, &Blueprint::textures, by_reference_);
  add_named_resources(scene_file["clips"], {}, &Blueprint::clips_by_name, by_reference_);
}

ModelFile StandInModels::make(std::string_view id, const std::filesystem::path& path,
                              const ModelOptions& options) {
  const auto blueprint =
      std::make_shared<Blueprint>(std::move(by_reference_['@' + std::string(id)]));
  blueprint->materials_as_loaded.resize(blueprint->materials.size());
  blueprint->revision = detail::next_revision();

  auto cell = std::make_shared<detail::ModelFileCell>();
  cell->path = cell->opened_as = path;
  cell->options = options;
  cell->blueprint = blueprint;
  return detail::ModelFileAccess::handle(std::move(cell));
}

}  // namespace gnomon::document
