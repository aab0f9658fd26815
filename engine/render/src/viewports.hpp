#pragma once

#include <list>

#include "scene_painter.hpp"

namespace gnomon::detail {

/// The whole pixels of a target that a camera fills.
struct Viewport {
  Viewport(const Camera& lens, Size target);

  glm::ivec2 corner;  ///< From the top left.
  Size size;
};

/// Keeps a ScenePainter for each size of picture in use, so that cameras which take turns do not
/// make its buffers anew each time.
class Viewports {
 public:
  void paint(Node camera, const ScenePainter::Frame& frame, const Viewport& viewport,
             Target target);

 private:
  struct Easel {
    Node camera;  ///< That used it last.
    Size size;
    Size size_before;  ///< A camera that returns to it takes turns between two targets.
    std::uint64_t last_used = 0;
    ScenePainter painter;
    gpu::RenderTexture picture;  ///< For a viewport that is not the whole target.
  };

  Easel& easel_for(Node camera, Size size);

  std::list<Easel> easels_;
  std::uint64_t paintings_ = 0;
  ScreenPass copy_{"post/copy.frag.glsl"};
};

}  // namespace gnomon::detail
