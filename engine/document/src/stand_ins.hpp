#pragma once

#include <map>

#include "gnomon/io/image_files.hpp"
#include "gnomon/io/internal/blueprint.hpp"
#include "gnomon/io/internal/json.hpp"

#include "saved_item.hpp"

namespace gnomon::document {

/// The component on a loaded scene's root that lets the next save write what the file had.
struct LoadedAssets {
  /// What a blank texture or shader stands in for: a file, or a texture of an item.
  struct Missing {
    std::uint64_t revision = 0;  ///< With another, the program has given it data of its own.
    std::filesystem::path file;
    Item item;
    Size size;
    Compression compression = Compression::none;
  };

  std::vector<ModelFile> models;  ///< Also those that only lend a mesh or a clip.

  // The rest is of assets whose files were missing.
  std::vector<ModelFile> missing_models;
  /// By the id of such a model's material: the members that the scene changed.
  std::map<std::uint64_t, std::vector<std::string>> material_changes;
  std::map<std::uint64_t, Missing> missing_resources;  ///< By id.
  std::filesystem::path missing_panorama;
  std::vector<std::filesystem::path> missing_fonts;
  std::vector<std::pair<Item, SavedArtwork>> missing_artwork;  ///< Each `file` is absolute.

  bool is_missing(const ModelFile& model) const;
  const SavedArtwork* artwork_of(const Item& item) const;
};

/// Makes models of bare nodes and blank resources: those that a scene file names.
class StandInModels {
 public:
  explicit StandInModels(detail::Json scene_file);

  /// For the entry `id` of the table "models".
  ModelFile make(std::string_view id, const std::filesystem::path& path,
                 const ModelOptions& options);

 private:
  std::map<std::string, detail::Blueprint, std::less<>> by_reference_;
};

}  // namespace gnomon::document
