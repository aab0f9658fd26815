#include "save_context.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "gnomon/core/internal/base64.hpp"
#include "gnomon/core/internal/block_image.hpp"
#include "gnomon/core/log.hpp"
#include "gnomon/document/internal/artwork.hpp"
#include "gnomon/io/internal/loading.hpp"
#include "gnomon/scene/internal/graph.hpp"

#include "asset_paths.hpp"
#include "component_types.hpp"
#include "descriptions.hpp"
#include "resources.hpp"

namespace gnomon::document {
namespace {

using detail::Blueprint;
using detail::Graph;
using detail::ModelFileAccess;

/// Calls `visit(resource, index)` for each of the blueprint's resources.
template <class Visit>
void for_each_resource(const Blueprint& blueprint, Visit visit) {
  const auto each = [&](const auto& list) {
    for (std::size_t i = 0; i < list.size(); ++i) visit(list[i].handle, i);
  };
  each(blueprint.textures);
  each(blueprint.materials);
  each(blueprint.meshes);
  each(blueprint.clips_by_name);
}

constexpr std::string_view kind_of(const MeshData& /*data*/) { return "mesh"; }
constexpr std::string_view kind_of(const MaterialData& /*data*/) { return "material"; }
constexpr std::string_view kind_of(const TextureData& /*data*/) { return "texture"; }
constexpr std::string_view kind_of(const ClipData& /*data*/) { return "clip"; }

void add_compression(JsonValue& entry, Compression compression) {
  if (compression == Compression::none) return;
  add_member(entry, "compression",
             {std::string(compression_names.at(static_cast<std::size_t>(compression)))});
}

}  // namespace

std::vector<std::string> differing_members(const JsonValue& a, const JsonValue& b) {
  const auto& members = *a.as<JsonValue::Object>();
  const auto& others = *b.as<JsonValue::Object>();
  std::vector<std::string> keys;
  for (const detail::JsonMember& member : members) {
    if (std::ranges::find(others, member) == others.end()) keys.push_back(member.key);
  }
  return keys;
}

std::uint64_t identity_of(const Handle& handle) {
  return std::visit(
      [](const auto& held) -> std::uint64_t {
        if constexpr (requires { held.id(); }) {
          return held.id();
        } else if constexpr (requires { held.clips(); }) {
          return held ? reinterpret_cast<std::uintptr_t>(&ModelFileAccess::cell(held)) : 0;
        }
        return 0;
      },
      handle);
}

SaveContext::SaveContext(const Scene& scene, const Overlay* overlay,
                         const std::filesystem::path& file, std::filesystem::path asset_root)
    : scene_(scene),
      root_(scene.root()),
      overlay_(overlay),
      file_(file),
      folder_(folder_of(file)),
      asset_root_(std::move(asset_root)) {
  require_asset_root(asset_root_);
  if (root_.has<LoadedAssets>()) loaded_ = root_.get<LoadedAssets>();
  for (const Node node : scene.nodes_with<ModelInstance>())
    note_resources_of(node.get<ModelInstance>().file());
  for (const ModelFile& model : loaded_.models) note_resources_of(model);
}

bool SaveContext::can_refer_to(const ModelFile& file) {
  const auto [known, is_new] = referable_.try_emplace(&ModelFileAccess::cell(file));
  const auto is_gone = [](const detail::FileStamp& stamp) {
    return stamp.size != static_cast<std::uintmax_t>(-1) && is_missing(stamp.path);
  };
  if (is_new) {
    known->second = loaded_.is_missing(file) ||
                    (detail::opens_by_path(file) &&
                     std::ranges::none_of(ModelFileAccess::blueprint(file).files, is_gone));
  }
  return known->second;
}

template <class Data>
bool SaveContext::was_changed(const Resource<Data>& resource, const Blueprint& blueprint,
                              std::size_t index) const {
  if constexpr (std::is_same_v<Data, MaterialData>) {
    return *resource != blueprint.materials_as_loaded[index] ||
           loaded_.material_changes.contains(resource.id());
  }
  return resource.revision() > blueprint.revision;
}

void SaveContext::note_resources_of(const ModelFile& file) {
  if (!can_refer_to(file) || !models_.try_emplace(&ModelFileAccess::cell(file)).second) return;
  for_each_resource(ModelFileAccess::blueprint(file), [&](const auto& resource, std::size_t index) {
    lent_.try_emplace(resource.id(), Lent{file, index});
  });
}

std::string SaveContext::id_of(const Handle& handle) {
  return std::visit([this](const auto& held) { return held ? add(held) : std::string(); }, handle);
}

JsonValue SaveContext::reference_to(const Handle& handle) {
  const std::string id = id_of(handle);
  return id.empty() ? JsonValue() : JsonValue{'@' + id};
}

std::string SaveContext::add(Node node) {
  if (&Graph::of(node) != &Graph::of(root_)) {
    warn(fmt::format("node \"{}\" is in another scene, so the reference to it is left out",
                     node.path()));
    return {};
  }
  return nodes_.try_emplace(Graph::index_of(node), fmt::format("node{}", nodes_.size() + 1))
      .first->second;
}

std::string SaveContext::id_if_any(Node node) const {
  const auto found = nodes_.find(Graph::index_of(node));
  return found == nodes_.end() ? "" : found->second;
}

std::string SaveContext::id_if_any(const Item& item) const {
  const auto found = std::ranges::find(items_, item);
  return found == items_.end() ? "" : fmt::format("item{}", found - items_.begin() + 1);
}

std::string SaveContext::enter(std::string_view kind, JsonValue entry) {
  JsonValue::Object& table = tables_[kind];
  table.push_back({fmt::format("{}{}", kind, table.size() + 1), std::move(entry)});
  return table.back().key;
}

std::string SaveContext::add(const ModelFile& file) {
  note_resources_of(file);
  const detail::ModelFileCell& cell = ModelFileAccess::cell(file);
  std::string& id = models_[&cell];
  if (!id.empty()) return id;

  if (!can_refer_to(file)) {
    warn(fmt::format("a component holds the ModelFile \"{}\", which cannot be opened again",
                     cell.path.string()));
    if (!is_missing(cell.path) || cell.path.empty()) return {};
  }
  JsonValue entry;
  add_member(entry, "file", {relative(is_missing(cell.opened_as) ? cell.path : cell.opened_as)});
  const ModelOptions& options = cell.options;
  if (options.scene) add_member(entry, "scene", {std::int64_t{*options.scene}});
  if (options.unit != 1) add_member(entry, "unit", {options.unit});
  if (options.up_axis)
    add_member(entry, "up_axis", {std::string(options.up_axis == UpAxis::z ? "z" : "y")});
  if (options.levels_of_detail) add_member(entry, "levels_of_detail", {true});
  if (options.compress_textures) add_member(entry, "compress_textures", {true});
  id = enter("model", std::move(entry));
  for_each_resource(*cell.blueprint, [&](const auto& resource, std::size_t index) {
    if (can_refer_to(file) && was_changed(resource, *cell.blueprint, index)) add(resource);
  });
  return id;
}

std::string SaveContext::add(const Shader& shader) {
  std::string& id = resources_[shader.id()];
  if (!id.empty()) return id;
  JsonValue entry = entry_of_missing(shader.id(), shader.revision());
  if (entry != JsonValue()) return id = enter("shader", std::move(entry));
  if (std::error_code ignored; std::filesystem::is_regular_file(shader->path, ignored) &&
                               load_shader(shader->path)->source == shader->source) {
    add_member(entry, "file", {relative(shader->path)});
  } else {
    add_member(entry, "source", {shader->source});
  }
  return id = enter("shader", std::move(entry));
}

template <class Data>
std::string SaveContext::add(const Resource<Data>& resource) {
  const auto lent = lent_.find(resource.id());
  // The model goes first, since entering it may enter this resource.
  const JsonValue model = lent == lent_.end() ? JsonValue() : reference_to(lent->second.file);
  if (const auto known = resources_.find(resource.id()); known != resources_.end())
    return known->second;

  if constexpr (std::is_same_v<Data, MaterialData>) {
    if (scene_.target(resource) != *resource) {
      warn("a material is in a transition, and is saved as it stands");
    }
  }
  JsonValue entry = entry_of_missing(resource.id(), resource.revision());
  if constexpr (std::is_same_v<Data, TextureData>) {
    if (const auto file = detail::file_of(resource); file && !is_missing(file->path)) {
      const std::filesystem::path named = detail::opened_as(resource);
      add_member(entry, "file", {relative(is_missing(named) ? file->path : named)});
      add_compression(entry, detail::compression_of(resource));
    }
  }
  if (lent != lent_.end()) {
    const Blueprint& blueprint = ModelFileAccess::blueprint(lent->second.file);
    const std::size_t index = lent->second.index;
    add_member(entry, "model", model);
    add_member(entry, "name", {blueprint.named<Data>()[index].name});
    if (was_changed(resource, blueprint, index)) {
      if constexpr (std::is_same_v<Data, MaterialData>) {
        FieldWriter plain([](const Handle& handle) { return std::to_string(identity_of(handle)); });
        auto changed = differing_members(plain.write(*resource),
                                         plain.write(blueprint.materials_as_loaded[index]));
        const std::vector<std::string>& listed = loaded_.material_changes[resource.id()];
        changed.insert(changed.end(), listed.begin(), listed.end());
        add_member(entry, "changes", writer().write(*resource, &changed));
      } else {
        add_member(entry, "changes", entry_for(*resource));
      }
    }
  }
  if (entry == JsonValue()) entry = entry_for(*resource);
  return resources_[resource.id()] = enter(kind_of(*resource), std::move(entry));
}

// Few materials have any of the many members from `priority` on, so those are written only if used.
JsonValue SaveContext::entry_for(const MaterialData& material) {
  static const JsonValue plain =
      FieldWriter([](const Handle&) { return std::string(); }).write(MaterialData());
  const auto& defaults = *plain.as<JsonValue::Object>();
  const auto seldom_used = std::ranges::find(defaults, "priority", &detail::JsonMember::key);
  JsonValue entry = writer().write(material);
  std::erase_if(std::get<JsonValue::Object>(entry.content), [&](const detail::JsonMember& member) {
    return std::find(seldom_used, defaults.end(), member) != defaults.end();
  });
  return entry;
}

JsonValue SaveContext::entry_of_missing(std::uint64_t id, std::uint64_t revision) {
  JsonValue entry;
  const auto found = loaded_.missing_resources.find(id);
  if (found == loaded_.missing_resources.end() || found->second.revision != revision) return entry;
  const LoadedAssets::Missing& missing = found->second;
  if (missing.file.empty()) return entry_for(missing.item, missing.size);
  add_member(entry, "file", {relative(missing.file)});
  add_compression(entry, missing.compression);
  return entry;
}

JsonValue SaveContext::entry_for(const TextureData& texture) {
  if (texture.source) {
    const auto [item, size] = detail::origin_of(*texture.source).value_or(std::pair<Item, Size>());
    if (JsonValue entry = entry_for(item, size); entry != JsonValue()) return entry;
    warn("a texture's live source is no item of the saved overlay, so the texture is saved white");
  }
  if (texture.blocks && detail::is_hdr(texture.blocks->format)) {
    warn("a BC6H texture has no file, so it is saved in eight bits");
  }
  const auto png = [](const Image& image) {
    return detail::encode_base64(detail::encode_png(image));
  };
  JsonValue entry;
  add_member(entry, "png",
             {texture.source   ? png(Image({1, 1}, {255, 255, 255, 255}))
              : texture.blocks ? png(detail::decode_blocks(*texture.blocks))
                               : png(texture.image)});
  return entry;
}

JsonValue SaveContext::entry_for(const Item& item, Size size) {
  Item top = item;
  while (top && top.parent()) top = top.parent();
  if (overlay_ == nullptr || top != overlay_->root()) return {};
  const ItemContent content = item.content();
  const bool painted =
      std::holds_alternative<Lottie>(content) || std::holds_alternative<Svg>(content) ||
      std::holds_alternative<Text>(content) || std::holds_alternative<Shape>(content);
  if (!painted && loaded_.artwork_of(item) == nullptr) return {};

  if (id_if_any(item).empty()) items_.push_back(item);
  JsonValue entry;
  add_member(entry, "item", {'@' + id_if_any(item)});
  add_member(entry, "size", writer().write(std::array{size.width, size.height}));
  return entry;
}

std::string SaveContext::relative(const std::filesystem::path& path) const {
  return written_path(path, folder_, asset_root_);
}

std::string SaveContext::store(const ItemContent& content,
                               const std::function<std::string()>& bytes) {
  const std::size_t index = std::ranges::find(stored_, content) - stored_.begin();
  if (index == stored_.size()) {
    stored_.push_back(content);
    enter("data", {detail::encode_base64(bytes())});
  }
  return fmt::format("@data{}", index + 1);
}

void SaveContext::warn(std::string_view message) const {
  if (!warned_.emplace(message).second) return;
  gnomon::warn(detail::printable(fmt::format("{}: {}", file_.string(), message)));
}

void SaveContext::move_tables_to(JsonValue& file) {
  using Names = std::pair<std::string_view, std::string_view>;
  for (const auto& [kind, name] : {Names{"model", "models"},
                                   {"material", "materials"},
                                   {"shader", "shaders"},
                                   {"texture", "textures"},
                                   {"mesh", "meshes"},
                                   {"clip", "clips"},
                                   {"data", "data"}}) {
    if (!tables_[kind].empty()) add_member(file, name, {std::move(tables_[kind])});
  }
}

}  // namespace gnomon::document
