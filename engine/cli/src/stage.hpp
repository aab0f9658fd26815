#pragma once

#include <vector>

#include "gnomon/document/scene_file.hpp"
#include "gnomon/render/renderer.hpp"
#include "gnomon/scene/animator.hpp"

#include "options.hpp"

namespace gnomon::cli {

/// Files made ready to draw, as the options ask: with a camera, light, and a clip playing.
class Stage {
 public:
  Stage(const std::filesystem::path& file, const PictureOptions& options);

  /// Goes on to the moment `time` after the start.
  void seek(Seconds time);
  /// Whether that moment's picture also depends on the moments before it, as trails do.
  bool depends_on_steps() const;
  void update(Seconds delta);
  void draw(Renderer& renderer, Target target);

  Size size() const { return size_; }
  const RenderSettings& settings() const { return document_.settings; }

 private:
  struct ClipStart {
    Node node;
    ClipState state;
  };
  struct PlayerStart {
    Player player;
    double frame = 0;
    bool returning = false;
  };

  std::filesystem::path file_;
  Size size_;
  Document document_;
  std::vector<ClipStart> clips_;
  std::vector<Node> stepped_;  // The Animators that are not among `clips_`.
  Seconds sought_{0};
  std::vector<PlayerStart> players_;
};

}  // namespace gnomon::cli
