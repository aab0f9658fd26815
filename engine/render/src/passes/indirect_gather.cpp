#include "passes/indirect_gather.hpp"

namespace gnomon::detail {

void AmbientBuffers::bind() const {
  if (occlusion) occlusion->bind(unit_source);
  if (diffuse) diffuse->bind(unit_gathered);
  if (specular) specular->bind(unit_gathered + 1);
}

void gather_indirect_light(const Frame& frame, const GBuffer& gbuffer, const LightInputs& lights,
                           AmbientBuffers& ambient) {
  if (frame.plan.gather == 0) return;
  const Pass pass(frame.timer, "indirect light");
  const Size size{(frame.camera.size.width + 1) / 2, (frame.camera.size.height + 1) / 2};
  ambient.diffuse = frame.targets.take({gpu::Format::rgba32ui, size}, "indirect diffuse");
  if (has_any(frame.plan.gather, feature::glossy))
    ambient.specular = frame.targets.take({gpu::Format::rgba16f, size}, "indirect specular");
  gpu::begin_pass(frame.targets.surface({{ambient.diffuse.get(), ambient.specular.get()}}));
  gbuffer.bind();
  lights.bind();
  frame.programs.gather.use(frame.plan.gather);
  gpu::draw_screen();
}

}  // namespace gnomon::detail
