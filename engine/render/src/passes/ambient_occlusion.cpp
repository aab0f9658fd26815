#include "passes/ambient_occlusion.hpp"

namespace gnomon::detail {

Lease draw_ambient_occlusion(const Frame& frame, const GBuffer& gbuffer) {
  if (!frame.plan.occludes) return {};
  const Pass pass(frame.timer, "ambient occlusion");
  const Size size{(frame.camera.size.width + 1) / 2, (frame.camera.size.height + 1) / 2};
  const auto begin = [&] {
    Lease cells = frame.targets.take({gpu::Format::r32ui, size}, "ambient occlusion");
    gpu::begin_pass(frame.targets.surface({{cells.get()}}));
    return cells;
  };
  Lease occlusion = begin();
  gbuffer.bind();
  frame.programs.occlusion.use(frame.plan.shading & feature::indirect);
  gpu::draw_screen();
  for (const Vec2 axis : {Vec2(1, 0), Vec2(0, 1)}) {
    const Lease noisy = std::move(occlusion);
    occlusion = begin();
    noisy->bind(unit_source);
    frame.programs.occlusion_blur.use().set("uv_step", axis / Vec2(size.width, size.height));
    gpu::draw_screen();
  }
  return occlusion;
}

}  // namespace gnomon::detail
