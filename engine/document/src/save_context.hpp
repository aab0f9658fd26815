#pragma once

#include <map>
#include <set>

#include "gnomon/overlay/overlay.hpp"
#include "gnomon/scene/scene.hpp"

#include "descriptions.hpp"
#include "field_writer.hpp"
#include "stand_ins.hpp"

namespace gnomon::document {

/// What all parts of one save_scene share: the ids, and the tables of what they name. Ids are
/// numbered as they are first asked for, so equal scenes give equal files.
class SaveContext {
 public:
  SaveContext(const Scene& scene, const Overlay* overlay, const std::filesystem::path& file,
              std::filesystem::path asset_root);

  /// A writer that enters what it meets in the tables.
  FieldWriter writer() {
    return FieldWriter([this](const Handle& handle) { return id_of(handle); });
  }
  std::string id_of(const Handle& handle);
  JsonValue reference_to(const Handle& handle);
  /// "" unless something has referred to the node.
  std::string id_if_any(Node node) const;
  /// The id of an overlay item that a texture shows.
  std::string id_if_any(const Item& item) const;

  /// Otherwise its files are gone, and what the scene has of it is stored.
  bool can_refer_to(const ModelFile& file);
  /// Stores a picture or artwork, once for all its items, and returns the reference to it.
  std::string store(const ItemContent& content, const std::function<std::string()>& bytes);
  const LoadedAssets& loaded() const { return loaded_; }

  /// From the scene file's folder, with slashes.
  std::string relative(const std::filesystem::path& path) const;
  /// Logs the warning, unless it did before.
  void warn(std::string_view message) const;

  /// Adds the tables that are not empty to the file's top level.
  void move_tables_to(JsonValue& file);

 private:
  /// A resource that a model file holds.
  struct Lent {
    ModelFile file;
    std::size_t index;
  };

  void note_resources_of(const ModelFile& file);
  template <class Data>
  bool was_changed(const Resource<Data>& resource, const detail::Blueprint& blueprint,
                   std::size_t index) const;
  /// Null, unless the resource stands in for one that was missing.
  JsonValue entry_of_missing(std::uint64_t id, std::uint64_t revision);
  std::string add(Node node);
  std::string add(const ModelFile& file);
  std::string add(const Shader& shader);
  template <class Data>
  std::string add(const Resource<Data>& resource);
  std::string enter(std::string_view kind, JsonValue entry);

  JsonValue entry_for(const MeshData& mesh) { return writer().write(mesh); }
  JsonValue entry_for(const MaterialData& material);
  JsonValue entry_for(const ClipData& clip) { return writer().write(clip); }
  JsonValue entry_for(const TextureData& texture);
  /// Null, unless the item is in the overlay that is being saved and can be a texture.
  JsonValue entry_for(const Item& item, Size size);

  const Scene& scene_;
  Node root_;
  const Overlay* overlay_;
  std::filesystem::path file_;
  std::filesystem::path folder_;
  std::filesystem::path asset_root_;
  LoadedAssets loaded_;
  std::map<const void*, bool> referable_;
  std::vector<ItemContent> stored_;
  std::map<std::uint64_t, Lent> lent_;              // By resource id.
  std::map<std::uint64_t, std::string> resources_;  // Likewise.
  std::map<const void*, std::string> models_;
  std::map<std::uint32_t, std::string> nodes_;  // By index.
  std::vector<Item> items_;
  mutable std::set<std::string, std::less<>> warned_;
  std::map<std::string_view, JsonValue::Object> tables_;  // By kind.
};

/// The members in which two objects differ.
std::vector<std::string> differing_members(const JsonValue& a, const JsonValue& b);

/// The id of a resource, or an address, or 0 for a node.
std::uint64_t identity_of(const Handle& handle);

}  // namespace gnomon::document
