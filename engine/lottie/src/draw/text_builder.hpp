#pragma once

#include "draw/brush.hpp"
#include "draw/memo.hpp"
#include "overrides/sampler.hpp"

namespace gnomon::lottie {

/// Draws text layers: letters as they were set, then moved and recoloured by the animators.
class TextBuilder {
 public:
  void next_frame() { replaced_texts_.next_frame(); }
  void draw(const TextContent& content, std::span<const Mask> masks, const Affine& transform,
            const Sampler& sample, const Brush& brush);

 private:
  /// What the animators do to one letter.
  struct Pose {
    Vec2 anchor{0};
    Vec2 position{0};
    Vec2 scale{1};
    Vec3 rotation{0};
    float skew = 0;
    float skew_axis = 0;
    float tracking = 0;
    float shift = 0;  ///< Along the line, from the tracking of all its letters.
    float opacity = 1;
    Vec4 fill{0, 0, 0, 1};
    Vec4 stroke{0, 0, 0, 1};
    float stroke_width = 0;

    Affine matrix() const;
  };

  const LaidOutText& text_for(const TextContent& content, const TextDocument& document,
                              const Sampler& sample);
  void animate(const TextAnimator& animator, const LaidOutText& text, const Sampler& sample);
  void spread_tracking(const LaidOutText& text, TextAlign align);
  bool measure_path(const TextPath& path, std::span<const Mask> masks, const Sampler& sample);
  Affine place_on_path(const TextPath& path, const TextDocument& document, const Letter& letter,
                       Vec2 pivot, const Sampler& sample) const;

  std::vector<Pose> poses_;
  std::vector<int> shuffle_;
  Memo<LaidOutText> replaced_texts_;
  Bezier bezier_;
  Path path_;
  detail::PathMeasure measure_;
};

}  // namespace gnomon::lottie
