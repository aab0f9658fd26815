#pragma once

#include "gnomon/gpu/framebuffer.hpp"
#include "gnomon/render/target.hpp"
#include "gnomon/scene/outline.hpp"

#include "inherited.hpp"
#include "visible_models.hpp"

namespace gnomon::detail {

/// Draws lines around the models in view that have an Outline, over the finished picture.
class OutlinePass {
 public:
  /// `target` has the view's size, with `samples_per_pixel` along each side of a final pixel.
  /// Returns whether there was anything to draw.
  bool draw(const Drawables& drawables, const VisibleModels& visible, const CameraView& view,
            Target target, int samples_per_pixel);

 private:
  /// What has equal outlines, and so gets one line around it all.
  struct Group {
    Outline outline;
    std::vector<std::uint32_t> drawables;
    DrawQueue::Range calls;
    int rank = 0;  ///< From near to far.
  };

  void find_groups(const Drawables& drawables, const VisibleModels& visible);
  void draw_group(const Group& group, float width, const Rect& area, const CameraView& view,
                  Target target);

  Inherited<Outline> outlines_;
  std::vector<Group> groups_;
  DrawQueue queue_;
  gpu::RenderTexture marks_;
  gpu::RenderTexture row_distances_;
  gpu::ProgramVariants marker_ =
      make_variants("surface/surface.vert.glsl", "surface/marker.frag.glsl");
  gpu::ProgramVariants spread_{{"common/screen.vert.glsl", "post/outline.frag.glsl"},
                               {"ALONG_ROWS"}};
  gpu::Object no_vertices_ = gpu::make_vertex_array();
};

}  // namespace gnomon::detail
