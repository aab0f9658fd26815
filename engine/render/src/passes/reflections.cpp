#include "passes/reflections.hpp"

namespace gnomon::detail {

void draw_reflections(const Frame& frame, const Drawables& drawables, Aabb glossy,
                      const ColorTarget& radiance, const GBuffer& gbuffer,
                      const AmbientBuffers& ambient, const LightInputs& lights) {
  if (frame.plan.reflections == 0) return;
  for (const std::uint32_t index : frame.visible.nodes()) {
    const Primitive& primitive = drawables.primitives()[drawables[index].primitive];
    if (primitive.glossy && !has_any(primitive.features, feature::see_through))
      glossy.include(drawables[index].box);
  }
  if (glossy.empty()) return;

  const Pass pass(frame.timer, "reflections");
  const Lease lit = copy_as_backdrop(frame, radiance, true);
  const Lease found = frame.targets.take({gpu::Format::rgba16f, frame.camera.size}, "reflections");
  const Lease blurred = frame.targets.take(found->layout(), "reflections");
  const auto begin = [&](const gpu::Texture& target, float margin) {
    gpu::begin_pass(frame.targets.surface({{&target}}));
    gpu::set_scissor(pixels_around(glossy, frame.camera, margin));
    gbuffer.bind();
    ambient.bind();
    lights.bind();
    lit->bind(unit_backdrop);
  };
  begin(*found, 2 * reflection_blur_reach + 2);  // With what the blur reads.
  frame.programs.reflect.use(frame.plan.reflections);
  gpu::draw_screen();
  begin(*blurred, reflection_blur_reach + 2);
  found->bind(unit_second_source);
  frame.programs.blur_reflections.use(feature::face_target);
  gpu::draw_screen();
  begin(*radiance.texture, 1);
  blurred->bind(unit_second_source);
  frame.programs.resolve_reflections.use(frame.plan.reflections);
  gpu::draw_screen();
}

}  // namespace gnomon::detail
