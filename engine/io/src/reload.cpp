// Moves a newer blueprint's resources into the handles of the older one, matched by name.

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "gnomon/core/log.hpp"
#include "gnomon/io/internal/loading.hpp"

namespace gnomon::detail {
namespace {

template <class Handle>
std::map<std::string_view, std::size_t> indices_by_name(
    const std::vector<Named<Handle>>& resources) {
  std::map<std::string_view, std::size_t> indices;
  for (std::size_t i = 0; i < resources.size(); ++i) indices[resources[i].name] = i;
  return indices;
}

/// Returns the old handle for the id of each fresh one that it replaced.
template <class Handle>
std::map<std::uint64_t, Handle> keep_handles(const std::vector<Named<Handle>>& old,
                                             std::vector<Named<Handle>>& fresh) {
  const auto old_indices = indices_by_name(old);
  std::map<std::uint64_t, Handle> kept;
  for (auto& [name, handle] : fresh) {
    const auto match = old_indices.find(name);
    if (match == old_indices.end()) continue;
    const Handle& old_handle = old[match->second].handle;
    ResourceAccess::take_over(old_handle, handle);
    kept[handle.id()] = old_handle;
    handle = old_handle;
  }
  return kept;
}

void keep_materials(const Blueprint& old, Blueprint& fresh,
                    const std::map<std::uint64_t, Texture>& kept_textures) {
  const auto old_indices = indices_by_name(old.materials);
  for (std::size_t i = 0; i < fresh.materials.size(); ++i) {
    MaterialData& data = fresh.materials_as_loaded[i];
    for (const auto map : material_maps) {
      Texture& texture = (data.*map).texture;
      if (kept_textures.contains(texture.id())) texture = kept_textures.at(texture.id());
    }
    auto& [name, material] = fresh.materials[i];
    const auto match = old_indices.find(name);
    if (match != old_indices.end()) {
      material = old.materials[match->second].handle;
      // What the program tuned stays, unless the file changed this very material.
      if (old.materials_as_loaded[match->second] == data) continue;
    }
    material.set(data);
  }
}

bool is_among(const std::vector<std::string>& messages, const std::string& message) {
  return std::ranges::find(messages, message) != messages.end();
}

}  // namespace

void replace_content(const ModelFile& file, Blueprint fresh) {
  ModelFileCell& cell = ModelFileAccess::cell(file);
  const std::shared_ptr<const Blueprint> old = cell.blueprint;
  const auto fresh_textures = indices_by_name(fresh.textures);
  const bool loses_texture = std::ranges::any_of(
      old->textures, [&](const auto& texture) { return !fresh_textures.contains(texture.name); });
  for (const std::string& fault : fresh.texture_faults) {
    if (loses_texture && !is_among(old->texture_faults, fault)) {
      throw Error(fmt::format("{}: {}", cell.path.string(), fault));
    }
  }

  keep_handles(old->meshes, fresh.meshes);
  keep_materials(*old, fresh, keep_handles(old->textures, fresh.textures));
  keep_handles(old->clips_by_name, fresh.clips_by_name);
  for (std::size_t i = 0; i < fresh.clips.size(); ++i)
    fresh.clips[i] = fresh.clips_by_name[i].handle;
  fresh.revision = next_revision();
  for (const std::string& warning : fresh.warnings) {
    if (!is_among(old->warnings, warning)) warn(fmt::format("{}: {}", cell.path.string(), warning));
  }
  const std::scoped_lock lock(cell.mutex);
  cell.blueprint = std::make_shared<Blueprint>(std::move(fresh));
}

}  // namespace gnomon::detail
