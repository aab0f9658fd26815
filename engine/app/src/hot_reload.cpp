#include "gnomon/app/hot_reload.hpp"

#include <map>
#include <set>

#include "gnomon/core/internal/require.hpp"
#include "gnomon/core/log.hpp"
#include "gnomon/document/internal/artwork.hpp"
#include "gnomon/overlay/overlay.hpp"
#include "gnomon/render/renderer.hpp"
#include "gnomon/scene/internal/graph.hpp"
#include "gnomon/scene/polygons.hpp"

#include "file_watch.hpp"

namespace gnomon {
namespace {

using app::FileWatch;
using app::Stamps;
using detail::FileStamp;
using detail::LoadProgress;

FileWatch::Read model_reader(const ModelFile& file) {
  return [file](Stamps& files, LoadProgress& progress) {
    const detail::ModelFileCell& cell = detail::ModelFileAccess::cell(file);
    const auto fresh = std::make_shared<detail::Blueprint>(
        detail::import_model(cell.path, cell.options, progress, files));
    return [file, fresh] { detail::replace_content(file, std::move(*fresh)); };
  };
}

FileWatch::Read texture_reader(const Texture& target, const std::filesystem::path& path) {
  return [target, path](Stamps& files, LoadProgress& /*progress*/) {
    const FileStamp stamp = files.emplace_back(FileStamp::of(path));
    return [target, stamp, fresh = detail::read_again(target, path)] {
      if (detail::file_of(target)) detail::replace_content(target, fresh, stamp);
    };
  };
}

FileWatch::Read shader_reader(const Shader& target) {
  return [target, path = target->path](Stamps& files, LoadProgress& /*progress*/) {
    files.push_back(FileStamp::of(path));
    return [target, fresh = load_shader(path)] { Shader(target).set(*fresh); };
  };
}

/// The items that show one artwork file.
using Viewers = std::shared_ptr<std::vector<Item>>;

FileWatch::Read artwork_reader(const ItemContent& content, const Viewers& viewers) {
  return [content, file = *detail::file_of(content), viewers](Stamps& files,
                                                              LoadProgress& /*progress*/) {
    files.push_back(FileStamp::of(file.path));
    return [file, viewers, fresh = detail::load_artwork_again(content)] {
      for (const Item& item : *viewers) {
        if (item && detail::file_of(item.content()) == file) detail::replace_artwork(item, fresh);
      }
    };
  };
}

}  // namespace

struct HotReload::State {
  Seconds interval{0};
  std::optional<std::chrono::steady_clock::time_point> last_look;
  std::map<const void*, FileWatch> models;
  std::map<std::uint64_t, FileWatch> resources;  // Textures and shaders, by id.
  std::map<detail::ArtworkFile, FileWatch> artwork;
  std::map<detail::ArtworkFile, Viewers> viewers;

  std::vector<Reload> update(const Scene& scene, const Overlay* overlay,
                             std::span<const Shading> effects);
  void find_models(const Scene& scene);
  void find_resources(const Scene& scene, std::span<const Shading> effects);
  void find_artwork(const Overlay* overlay);

  template <class Visit>
  void for_each_watch(Visit visit) {
    for (auto& entry : models) visit(entry.second);
    for (auto& entry : resources) visit(entry.second);
    for (auto& entry : artwork) visit(entry.second);
  }
};

void HotReload::State::find_models(const Scene& scene) {
  std::set<const void*> used;
  detail::for_each_distinct<ModelInstance>(
      detail::Graph::of(scene.root()), [&](const ModelInstance& copy) {
        const detail::ModelFileCell& cell = detail::ModelFileAccess::cell(copy.file());
        if (!used.insert(&cell).second || models.contains(&cell)) return;
        models.try_emplace(&cell, cell.path, cell.blueprint->files, model_reader(copy.file()));
      });
  std::erase_if(models, [&](const auto& entry) { return !used.contains(entry.first); });
}

void HotReload::State::find_resources(const Scene& scene, std::span<const Shading> effects) {
  std::set<std::uint64_t> used;  // No two resources have one id, whatever their kinds.
  const auto watch_texture = [&](const Texture& texture) {
    const std::optional<FileStamp> file = texture ? detail::file_of(texture) : std::nullopt;
    if (!file || !used.insert(texture.id()).second) return;
    resources.try_emplace(texture.id(), file->path, Stamps{*file},
                          texture_reader(texture, file->path));
  };
  const auto watch_shading = [&](const Shading& shading) {
    for (const ShaderParameter& parameter : shading.parameters) {
      if (const auto* texture = std::get_if<Texture>(&parameter.value)) watch_texture(*texture);
    }
    const Shader& shader = shading.shader;
    if (!shader || shader->path.empty() || !used.insert(shader.id()).second) return;
    resources.try_emplace(shader.id(), shader->path, Stamps{FileStamp::of(shader->path)},
                          shader_reader(shader));
  };
  const auto watch_model = [&](const Model& model) {
    if (!model.material || !used.insert(model.material.id()).second) return;
    for (const auto map : detail::material_maps) watch_texture((*model.material.*map).texture);
    watch_shading(model.material->shading);
  };
  detail::Graph& graph = detail::Graph::of(scene.root());
  detail::for_each_distinct<Model>(graph, watch_model);
  detail::for_each_distinct<Instances>(graph,
                                       [&](const Instances& copies) { watch_model(copies.model); });
  detail::for_each_distinct<Polygons>(
      graph, [&](const Polygons& polygons) { watch_model({.material = polygons.material}); });
  for (const Shading& effect : effects) watch_shading(effect);
  std::erase_if(resources, [&](const auto& entry) { return !used.contains(entry.first); });
}

void HotReload::State::find_artwork(const Overlay* overlay) {
  for (auto& entry : viewers) entry.second->clear();
  std::vector<Item> items;
  if (overlay != nullptr) items.push_back(overlay->root());
  for (std::size_t i = 0; i < items.size(); ++i) {
    for (const Item& child : items[i].children()) items.push_back(child);
    const std::optional<detail::ArtworkFile> file = detail::file_of(items[i].content());
    if (!file || file->path.empty()) continue;
    Viewers& showing = viewers[*file];
    if (!showing) {
      showing = std::make_shared<std::vector<Item>>();
      artwork.try_emplace(*file, file->path, Stamps{FileStamp::of(file->path)},
                          artwork_reader(items[i].content(), showing));
    }
    showing->push_back(items[i]);
  }
  std::erase_if(viewers, [](const auto& entry) { return entry.second->empty(); });
  std::erase_if(artwork, [&](const auto& entry) { return !viewers.contains(entry.first); });
}

std::vector<Reload> HotReload::State::update(const Scene& scene, const Overlay* overlay,
                                             std::span<const Shading> effects) {
  if (const auto now = std::chrono::steady_clock::now();
      !last_look || now - *last_look >= interval) {
    last_look = now;
    find_models(scene);
    find_resources(scene, effects);
    find_artwork(overlay);
    for_each_watch([](FileWatch& watch) { watch.look_at_disk(); });
  }
  std::vector<Reload> ended;
  for_each_watch([&](FileWatch& watch) {
    if (std::optional<Reload> reload = watch.collect()) ended.push_back(std::move(*reload));
  });
  for (const Reload& reload : ended) {
    if (!reload.error.empty()) warn(reload.error + "; keeping what was loaded before");
  }
  return ended;
}

HotReload::HotReload(Seconds interval) : state_(std::make_unique<State>()) {
  detail::require_at_least("HotReload's interval", interval.count(), 0);
  state_->interval = interval;
}

HotReload::HotReload(HotReload&&) noexcept = default;
HotReload& HotReload::operator=(HotReload&&) noexcept = default;
HotReload::~HotReload() = default;

std::vector<Reload> HotReload::update(Scene& scene, const ReloadTargets& also) {
  std::vector<Shading> effects;
  if (also.renderer != nullptr) {
    const RenderSettings& settings = also.renderer->settings();
    effects = settings.effects;
    effects.insert(effects.end(), settings.hdr_effects.begin(), settings.hdr_effects.end());
  }
  return state_->update(scene, also.overlay, effects);
}

}  // namespace gnomon
