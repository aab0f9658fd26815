#pragma once

#include "gnomon/gpu/target_pool.hpp"
#include "gnomon/render/target.hpp"

#include "indirect/indirect_light.hpp"
#include "lights/light_buffers.hpp"
#include "passes/outlines.hpp"
#include "passes/post_processing.hpp"
#include "passes/temporal_aa.hpp"
#include "shadows/shadow_pass.hpp"

namespace gnomon::detail {

/// What lasts from one frame to the next for a camera that draws into a target.
struct ViewState {
  ViewState(Node of_camera, Target target, std::uint64_t unique_id)
      : camera(of_camera),
        framebuffer(target.framebuffer),
        viewport(camera.get<Camera>().viewport),
        id(unique_id) {}

  Node camera;
  std::optional<gpu::Id> framebuffer;  ///< Unset once that is gone.
  Rect viewport;
  std::uint64_t id;
  std::uint64_t last_drawn = 0;  ///< By the renderer's count of scene draws.
  Size size;

  VisibleModels visible;
  ShadowPass shadows{id};
  LightBuffers lights;
  Outlines outlines;
  std::optional<TemporalHistory> history;
  std::optional<IndirectView> indirect;
  ExposureHistory exposure;
  gpu::StreamBuffer frame_block{"frame block"};
  gpu::TargetPool::Claim targets;
};

}  // namespace gnomon::detail
