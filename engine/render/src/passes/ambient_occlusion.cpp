#include "passes/ambient_occlusion.hpp"

namespace gnomon::detail {

Lease draw_ambient_occlusion(const Frame& frame, const GBuffer& gbuffer) {
  if (!frame.plan.occludes) return {};
  const Pass pass(frame.timer, "ambient occlusion");
  const auto begin = [&] {
    const auto [width, height] = frame.camera.size;
    Lease cells = frame.targets.take({gpu::Format::rg32f, {(width + 1) / 2, (height + 1) / 2}},
                                     "ambient occlusion");
    gpu::begin_pass(frame.targets.surface({{cells.get()}}));
    return cells;
  };
  Lease occlusion = begin();
  gbuffer.bind();
  frame.programs.occlusion.use(frame.plan.shading & feature::indirect);
  gpu::draw_screen();
  for (const glm::ivec2 axis : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
    const Lease noisy = std::move(occlusion);
    occlusion = begin();
    noisy->bind(unit_source);
    frame.programs.occlusion_blur.use().set("axis", axis);
    gpu::draw_screen();
  }
  return occlusion;
}

}  // namespace gnomon::detail
