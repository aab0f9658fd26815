#pragma once

#include <atomic>
#include <mutex>

#include "gnomon/io/detail/blueprint.hpp"
#include "gnomon/io/model_file.hpp"

// What background loading, reloading and scene files need of a ModelFile.
namespace gnomon::detail {

/// Shared by a load and whoever waits for it.
struct LoadProgress {
  std::atomic<float> done{0};  ///< From 0 to 1.
  std::atomic<bool> cancelled{false};
};

struct ModelFileCell {
  std::filesystem::path path;
  ModelOptions options;
  /// Only the thread that uses the model replaces it, and holds the mutex for that. Other threads
  /// hold the mutex to read it.
  std::shared_ptr<const Blueprint> blueprint;
  std::mutex mutex;
};

struct ModelFileAccess {
  static ModelFileCell& cell(const ModelFile& file) { return file.cell(); }
  static const Blueprint& blueprint(const ModelFile& file) { return *file.cell().blueprint; }
  static const Blueprint& blueprint(const ModelInstance& copy) { return *copy.built_from_; }
  static const std::vector<Node>& parts(const ModelInstance& copy) { return copy.parts_; }
  static ModelFile handle(std::shared_ptr<ModelFileCell> cell);
  static std::weak_ptr<ModelFileCell> weak(const ModelFile& file) { return file.cell_; }
  /// Makes `top` the top node of a new copy.
  static void build(const ModelFile& file, Node top);
};

/// load_model, with progress. Once cancelled it throws.
ModelFile load_model(const std::filesystem::path& path, const ModelOptions& options,
                     LoadProgress& progress);

/// Reads the file whether or not it is loaded already, and logs nothing. If that fails, `files`
/// holds those that it tried.
Blueprint import_model(const std::filesystem::path& path, const ModelOptions& options,
                       LoadProgress& progress, std::vector<FileStamp>& files);

/// Gives the file new content. Meshes, materials, textures and clips change in place at once, and
/// each copy's nodes at its scene's next update.
void replace_content(const ModelFile& file, Blueprint fresh);

}  // namespace gnomon::detail
