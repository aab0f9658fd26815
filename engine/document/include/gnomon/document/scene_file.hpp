#pragma once

#include <filesystem>
#include <string>

#include "gnomon/document/fields.hpp"
#include "gnomon/io/model_file.hpp"
#include "gnomon/overlay/overlay.hpp"
#include "gnomon/render/settings.hpp"
#include "gnomon/scene/scene.hpp"

namespace gnomon {

/// What a scene file holds.
struct Document {
  Scene scene;
  Node camera;  ///< The one to draw with. False if the file names none.
  Overlay overlay;
  RenderSettings settings;
};

/// How load_scene reads a file.
struct SceneFileOptions {
  /// If not empty, only files in or below this folder are read, wherever links lead.
  std::filesystem::path confine_to;
  /// For each model by itself, and for the scene file, its images and its models together. Of a
  /// model that is not glTF, only the file's size and the nodes of its copies go into that sum.
  /// Overlay items count as nodes.
  ModelLimits model_limits;
  LottieLimits lottie_limits;  ///< For each Lottie file that it names.
  SvgLimits svg_limits;        ///< For each SVG file that it names.
  /// Where the folder that was SaveSceneOptions::asset_root is now. A file that names assets in it
  /// does not load without.
  std::filesystem::path asset_root;
};

/// Reads a scene file, whose name usually ends in .gnomon, into a new Document. Any thread may call
/// this.
Document load_scene(const std::filesystem::path& path, const SceneFileOptions& options = {});

/// What is saved with a scene.
struct SaveSceneOptions {
  Node camera;
  const Overlay* overlay = nullptr;
  RenderSettings settings;
  /// If not empty, assets in or below this folder are named from it and not from the scene file, so
  /// that the two can move apart.
  std::filesystem::path asset_root;
};

/// Writes readable JSON, which refers to models, images and artwork by relative paths. If that
/// fails or is cut off, a file already at `path` stays whole.
void save_scene(const Scene& scene, const std::filesystem::path& path,
                const SaveSceneOptions& options = {});

/// Lets scene files hold components of this type and the inspector show them, under a name with a
/// dot in it, such as "my_game.door". The type needs a default constructor, and a `describe`
/// function in its namespace: see Fields.
///
/// A component that is not registered is left out, with a warning. One that a file has and the
/// program has not registered stays with its node, and is saved again.
template <class T>
void register_component(std::string name) {
  detail::register_component(detail::ComponentType::of<T>(std::move(name)));
}

/// Leaves components of this type out of scene files without a warning.
template <class T>
void ignore_component() {
  detail::ignore_component(detail::component_type<T>());
}

}  // namespace gnomon
