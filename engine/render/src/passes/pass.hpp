#pragma once

#include "gnomon/gpu/pass_timer.hpp"
#include "gnomon/gpu/target_pool.hpp"
#include "gnomon/render/target.hpp"

#include "frame_plan.hpp"
#include "scene/visible_models.hpp"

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
struct Canvas {
  Canvas() = default;
  explicit Canvas(Target target) : surface{target.framebuffer, target.size} {}
  Canvas(gpu::TargetPool& pool, gpu::Format format, Size size, std::string_view label)
      : texture(pool.take({.format = format, .size = size, .linear = true}, label)),
        surface(pool.surface({{texture.get()}})) {}

  /// `target` if that is not null, and else a new picture.
  static Canvas output(const Frame& frame, const Canvas* target, Size size,
                       gpu::Format format = gpu::Format::rgba8) {
    return target != nullptr ? Canvas({size, target->surface.framebuffer})
                             : Canvas(frame.targets, format, size, "picture");
  }

  Lease texture;
  gpu::Surface surface;
};

}  // namespace gnomon::detail
