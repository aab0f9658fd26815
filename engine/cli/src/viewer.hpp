#pragma once

#include <string>
#include <vector>

#include "gnomon/app/app.hpp"
#include "gnomon/app/hot_reload.hpp"
#include "gnomon/app/model_load.hpp"
#include "gnomon/debug/debug_panel.hpp"
#include "gnomon/document/scene_file.hpp"

#include "options.hpp"
#include "viewer_camera.hpp"

namespace gnomon::cli {

/// `gnomon view`. A file from the command line that cannot be opened ends it; one that is dropped
/// on the window gets a message, and what was showing stays.
class Viewer {
 public:
  using Files = std::vector<std::filesystem::path>;

  explicit Viewer(const ViewOptions& options);

  void run_frame(const Frame& frame);

  App& app() { return app_; }
  const Document& document() const { return document_; }
  Node camera() const { return camera_.node(); }

 private:
  /// Models and a scene file replace the scene, artwork the artwork, and a panorama the sky.
  void open(const Files& files);
  void open_artwork(const Files& files);
  void lay_out_artwork(const Frame& frame) const;
  void finish_loading();
  void show(Document document, const std::filesystem::path& file);
  void show_controls(const Frame& frame);

  PictureOptions options_;
  App app_;
  DebugPanel& panel_;
  Document document_;
  ViewerCamera camera_;
  std::vector<Item> artwork_;
  Files loading_files_;
  std::vector<ModelLoad> loading_;
  bool from_command_line_ = true;
  bool has_scene_ = false;
  HotReload hot_reload_;
  std::string problem_;
};

}  // namespace gnomon::cli
