#pragma once

#include <atomic>
#include <mutex>

#include "gnomon/core/internal/byte_source.hpp"
#include "gnomon/io/image_files.hpp"
#include "gnomon/io/internal/blueprint.hpp"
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
  std::filesystem::path opened_as;  ///< Absolute too, but through the links that the program named.
  ModelOptions options;
  /// Only the thread that uses the model replaces it, and holds the mutex for that. Other threads
  /// hold the mutex to read it.
  std::shared_ptr<const Blueprint> blueprint;
  std::mutex mutex;
};

struct ModelFileAccess {
  static ModelFileCell& cell(const ModelFile& file) { return file.cell(); }
  static const Blueprint& blueprint(const ModelFile& file) { return *file.cell().blueprint; }
  /// For any thread.
  static std::shared_ptr<const Blueprint> snapshot(const ModelFile& file) {
    const std::scoped_lock lock(file.cell().mutex);
    return file.cell().blueprint;
  }
  static const std::shared_ptr<const Blueprint>& blueprint(const ModelInstance& copy) {
    return copy.built_from_;
  }
  static Node top(const ModelInstance& copy) { return copy.top_; }
  static const std::vector<Node>& parts(const ModelInstance& copy) { return copy.parts_; }
  static ModelFile handle(std::shared_ptr<ModelFileCell> cell);
  /// Makes `top` the top node of a new copy.
  static void build(const ModelFile& file, std::shared_ptr<const Blueprint> blueprint, Node top);
};

/// load_model, with progress. Once cancelled it throws.
ModelFile load_model(const std::filesystem::path& path, const ModelOptions& options,
                     LoadProgress& progress);

/// A ModelFile of its own, which no other caller gets.
ModelFile load_unshared_model(const std::filesystem::path& path, const ModelOptions& options,
                              LoadProgress& progress);

/// Reads the file whether or not it is loaded already, and logs nothing. If that fails, `files`
/// holds those that it tried.
Blueprint import_model(const std::filesystem::path& path, const ModelOptions& options,
                       LoadProgress& progress, std::vector<FileStamp>& files);

/// What a model counts against the limits of the same names.
struct ModelCost {
  std::uint64_t file_bytes = 0;
  std::uint64_t unpacked_bytes = 0;
  std::uint64_t nodes = 0;
  std::uint64_t image_pixels = 0;
  std::filesystem::path missing_buffer;  ///< If there is one, the model cannot be loaded.
};

/// Decodes nothing. Of a file that is not glTF it knows only the size.
ModelCost measure_model(const std::filesystem::path& path, const ModelOptions& options);

/// Gives the file new content. Meshes, materials, textures and clips change in place at once, and
/// each copy's nodes at its scene's next update. Throws, and changes nothing, if a texture that
/// the file had can no longer be read.
void replace_content(const ModelFile& file, Blueprint fresh);

/// The file that load_texture read the texture from, unless the program has changed it since.
std::optional<FileStamp> file_of(const Texture& texture);
/// Absolute, but through the links that the program named.
std::filesystem::path opened_as(const Texture& texture);
/// What load_texture was given for such a texture.
Compression compression_of(const Texture& texture);
/// A new texture from `path`, read as load_texture read that one.
Texture read_again(const Texture& texture, const std::filesystem::path& path);
/// Gives such a texture the pixels of `fresh`, which nobody else may hold.
void replace_content(const Texture& texture, const Texture& fresh, const FileStamp& file);
/// The file that load_panorama read the image from, or an empty path.
std::filesystem::path file_of(const std::shared_ptr<const HdrImage>& panorama);

/// Absolute, with links followed but for the file's own name: what a file refers to lies beside
/// the name under which it was opened.
std::filesystem::path absolute_path(const std::filesystem::path& path);
/// Whether a scene file can refer to the model by its path. It cannot if that is gone, if the model
/// came from memory, or if it has buffers outside its folder.
bool opens_by_path(const ModelFile& file);

/// Text from a file, made fit for a one-line message.
std::string printable(std::string_view text);

}  // namespace gnomon::detail
