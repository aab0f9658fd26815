#include "passes/gbuffer.hpp"

namespace gnomon::detail {

void GBuffer::bind() const {
  for (const auto& [target, unit] :
       {std::pair(&depth, unit_depth), std::pair(&albedo_roughness, unit_albedo_roughness),
        std::pair(&normal_metallic, unit_normal_metallic),
        std::pair(&face_occlusion, unit_face_occlusion), std::pair(&emission, unit_emission)}) {
    if (*target) (*target)->bind(unit);
  }
}

GBuffer depth_alone(const Frame& frame) {
  return {frame.targets.take({gpu::Format::depth32f, frame.camera.size}, "depth")};
}

GBuffer draw_gbuffer(const Frame& frame) {
  const Pass pass(frame.timer, "G-buffer");
  const auto take = [&](gpu::Format format, std::string_view label) {
    return frame.targets.take({format, frame.camera.size}, label);
  };
  GBuffer gbuffer = depth_alone(frame);
  gbuffer.albedo_roughness = take(gpu::Format::rgba8, "albedo and roughness");
  gbuffer.normal_metallic = take(gpu::Format::r32ui, "normal and metallic");
  if (has_any(frame.plan.gbuffer, feature::face_target))
    gbuffer.face_occlusion = take(gpu::Format::r32ui, "face and occlusion");
  if (has_any(frame.plan.gbuffer, feature::emission_target))
    gbuffer.emission = take(gpu::Format::r11g11b10f, "emission");

  gpu::begin_pass(
      frame.targets.surface({{gbuffer.albedo_roughness.get(), gbuffer.normal_metallic.get(),
                              gbuffer.face_occlusion.get(), gbuffer.emission.get()},
                             gbuffer.depth.get()}));
  gpu::clear_depth(0);  // The colour targets need no clearing: nothing reads them where this stays.
  frame.visible.queue().draw_opaque(
      frame.visible.opaque(),
      ModelPass::from(frame.camera, frame.programs.gbuffer, frame.plan.gbuffer,
                      {.depth_test = gpu::DepthTest::greater}),
      *gbuffer.depth, frame.targets);
  return gbuffer;
}

}  // namespace gnomon::detail
