#pragma once

#include "gnomon/scene/outline.hpp"

#include "passes/pass.hpp"
#include "scene/inherited.hpp"

namespace gnomon::detail {

/// Draws lines around the models in view that have an Outline, over the finished picture.
class Outlines {
 public:
  /// `samples_per_pixel` is along each side of a logical pixel.
  void draw(const Frame& frame, const Drawables& drawables, float samples_per_pixel,
            const ColorTarget& picture);
  /// The programs that outline these models.
  static void request(ProgramRequests& requests, Programs& programs, const ModelVariants& models);

 private:
  /// What has equal outlines, and so gets one line around it all.
  struct Group {
    Outline outline;
    std::vector<std::uint32_t> drawables;
    DrawQueue::Range calls;
    int rank = 0;  ///< From near to far.
  };

  void find_groups(const Drawables& drawables, const VisibleModels& visible);
  void draw_group(const Frame& frame, const Group& group, float width, const gpu::Region& area,
                  const ColorTarget& picture) const;

  Inherited<Outline> outlines_;
  std::vector<Group> groups_;
  DrawQueue queue_;
};

}  // namespace gnomon::detail
