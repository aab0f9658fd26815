#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/scene/clip.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon {

namespace detail {
struct Blueprint;
struct ModelFileAccess;
struct ModelFileCell;
}  // namespace detail

/// A file that goes past one of these is refused before the memory is taken.
struct ModelLimits {
  std::uint64_t file_bytes = 2U << 30U;      ///< Bytes of the file and of those that it names.
  std::uint64_t unpacked_bytes = 2U << 30U;  ///< Bytes of vertices and keyframes, once decoded.
  std::uint64_t json_values = 64'000'000;    ///< Values and keys in its JSON.
  std::uint64_t nesting = 1000;              ///< Levels of nodes, and of JSON, XML or FBX records.
  std::uint64_t nodes = 1'000'000;           ///< Nodes, with instances expanded.
  std::uint64_t image_pixels = 1U << 30U;    ///< Pixels of all images together.

  friend bool operator==(const ModelLimits&, const ModelLimits&) = default;
};

/// Which of a file's axes points up.
enum class UpAxis { y, z };

/// How load_model reads a file.
struct ModelOptions {
  /// Which of a glTF file's scenes to load, counted from 0. Unset: the file's default.
  std::optional<int> scene;
  /// For OBJ, STL, PLY and LAS: metres for each of the file's units, and its up axis. A LAS file
  /// may state its unit. Unset: Z for STL and LAS, as in CAD and surveys, and Y for the others.
  double unit = 1;
  std::optional<UpAxis> up_axis;
  bool levels_of_detail = false;  ///< Calls add_levels_of_detail for each mesh.
  /// Only files in or below this folder are read, wherever links lead. Empty: the model's own
  /// folder, and for images also `../textures/`.
  std::filesystem::path confine_to;
  ModelLimits limits;
  /// @private Unless it is confined, such a model finds its images and materials anywhere.
  bool named_by_scene_file = false;
  /// Block-compresses the maps, into a quarter or an eighth of the memory, at some loss of quality.
  bool compress_textures = false;

  friend bool operator==(const ModelOptions&, const ModelOptions&) = default;
};

/// A handle to a loaded model, from which any number of copies are made.
class ModelFile {
 public:
  ModelFile() = default;

  explicit operator bool() const { return cell_ != nullptr; }
  friend bool operator==(const ModelFile&, const ModelFile&) = default;

  /// Makes a last child of `parent` with the file's nodes below it, and returns that child. It has
  /// a ModelInstance, and an Animator if there are clips; none is playing. Copies share meshes,
  /// materials, textures and clips, but each has its own pose, lights and cameras.
  Node instantiate(Node parent, std::string name, const Transform& transform = {}) const;

  std::filesystem::path path() const;  ///< Absolute. Empty if it was parsed from memory.
  std::vector<Clip> clips() const;
  /// The names of a glTF file's material variants, for set_variant.
  std::vector<std::string> variants() const;
  /// What was unsupported, missing or repaired. Loading logs each of them once.
  std::vector<std::string> warnings() const;

 private:
  friend detail::ModelFileAccess;
  detail::ModelFileCell& cell() const;

  std::shared_ptr<detail::ModelFileCell> cell_;
};

/// Loads glTF, GLB, FBX, OBJ, Collada, STL, PLY or LAS, in metres with +Y up. The path may lead
/// into a zip archive, as in "game.zip/ships/scout.gltf". While a handle or a copy in a scene
/// lives, the same file with the same options is not loaded again unless it changed on disk. Any
/// thread may call this.
ModelFile load_model(const std::filesystem::path& path, const ModelOptions& options = {});

/// The same from memory. The end of `name` tells the format; if the bytes are a zip archive, it is
/// the model's path in that. Other files are read only with `confine_to`, below which `name` then
/// places the model.
ModelFile parse_model(std::string_view bytes, std::string_view name,
                      const ModelOptions& options = {});

/// Whether the name ends as one of those formats' does, in any letter case.
bool is_model_file(const std::filesystem::path& path);

/// The component on the top node of each copy. It makes the copy follow a reloaded file, and lets a
/// scene file refer to the model instead of holding it.
class ModelInstance {
 public:
  const ModelFile& file() const { return file_; }

  /// @private For Scene::update.
  void advance(Node node, Seconds delta);

 private:
  friend detail::ModelFileAccess;
  ModelInstance() = default;

  ModelFile file_;
  Node top_;
  std::shared_ptr<const detail::Blueprint> built_from_;
  std::vector<Node> parts_;  // One for each part of that blueprint.
};

/// Gives the parts of a copy the materials of one of its file's variants, or for "" their usual
/// ones. Throws if `copy` is not what `instantiate` returned, or if there is no such variant.
void set_variant(Node copy, std::string_view name);
/// The first variant whose materials the copy has, or else "".
std::string variant_of(Node copy);

}  // namespace gnomon
