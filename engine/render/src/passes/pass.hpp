#pragma once

#include "gnomon/gpu/pass_timer.hpp"
#include "gnomon/gpu/target_pool.hpp"
#include "gnomon/render/target.hpp"

#include "culling/visible_models.hpp"
#include "frame_plan.hpp"

namespace gnomon::detail {

using Lease = gpu::TargetPool::Lease;
using Pass = gpu::PassTimer::Scope;

/// What every pass of a frame is given. The frame's uniform block is bound for all of them.
struct Frame {
  Programs& programs;
  gpu::TargetPool& targets;
  gpu::PassTimer& timer;
  const FramePlan& plan;
  const CameraView& camera;
  const VisibleModels& visible;
};

/// A picture on its way through the passes: a texture of the pool, or in the end the target.
struct ColorTarget {
  ColorTarget() = default;
  explicit ColorTarget(Target target) : surface{target.framebuffer, target.size} {}
  ColorTarget(gpu::TargetPool& pool, gpu::Format format, Size size, std::string_view label)
      : texture(pool.take({.format = format, .size = size, .linear = true}, label)),
        surface(pool.surface({{texture.get()}})) {}

  /// `target` if that is not null, and else a new picture.
  static ColorTarget output(const Frame& frame, const ColorTarget* target, Size size,
                            gpu::Format format = gpu::Format::rgba8) {
    return target != nullptr ? ColorTarget({size, target->surface.framebuffer})
                             : ColorTarget(frame.targets, format, size, "picture");
  }

  Lease texture;
  gpu::Surface surface;
};

/// A copy of the radiance so far, for a pass that reads it while it draws into it.
inline Lease copy_as_backdrop(const Frame& frame, const ColorTarget& radiance, bool with_mipmaps) {
  const Size size = frame.camera.size;
  Lease copy = frame.targets.take({.format = gpu::Format::rgba16f,
                                   .size = size,
                                   .levels = with_mipmaps ? gpu::full_mip_count(size) : 1,
                                   .linear = true},
                                  "backdrop");
  gpu::copy_texels(*radiance.texture, glm::ivec3(0), *copy, glm::ivec3(0),
                   {size.width, size.height, 1});
  if (with_mipmaps) copy->generate_mipmaps();
  return copy;
}

}  // namespace gnomon::detail
