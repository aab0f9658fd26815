#pragma once

#include <memory>

#include "gnomon/gpu/buffer.hpp"
#include "gnomon/gpu/framebuffer.hpp"

#include "frame_block.hpp"

namespace gnomon::detail {

struct ProbeField;

/// The GPU's copy of the light that a view shows, which fades from one field to the next.
class ShownField {
 public:
  /// Until the first field, everything is under the open sky.
  ShownField();

  /// Null at first.
  const std::shared_ptr<const ProbeField>& field() const { return field_; }
  bool is_fading() const { return frame_ < frames_; }

  /// `field` fades in over so many frames, from the one that it was made to follow.
  void show(std::shared_ptr<const ProbeField> field, int frames);
  /// Once a frame, before the passes that read it.
  void advance(gpu::ProgramVariants& fade);
  void describe(DVec3 eye, FrameBlock& block) const;
  /// ProbeField::mean_lux, as far as it has faded in.
  Vec2 mean_lux() const;
  void bind() const;

 private:
  /// What radiance is multiplied by in the atlas that is bound.
  float scale() const;

  std::shared_ptr<const ProbeField> field_;
  gpu::Buffer table_;
  gpu::BufferView table_view_{gpu::Format::rgba32ui};
  gpu::Texture atlas_;
  gpu::Texture old_atlas_;
  float old_scale_ = 0;  // 0 where it fades from the open sky.
  Vec2 old_lux_{0};
  gpu::RenderTarget blend_;
  int frame_ = 0;
  int frames_ = 0;
};

}  // namespace gnomon::detail
