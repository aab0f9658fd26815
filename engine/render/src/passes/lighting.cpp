#include "passes/lighting.hpp"

#include "frame_block.hpp"

namespace gnomon::detail {
namespace {

void begin_with_depth(const Frame& frame, const ColorTarget& canvas, const GBuffer& gbuffer,
                      const LightInputs& lights) {
  gpu::begin_pass(frame.targets.surface({{canvas.texture.get()}, gbuffer.depth.get()}));
  lights.bind();
}

}  // namespace

ColorTarget light_gbuffer(const Frame& frame, const GBuffer& gbuffer, const AmbientBuffers& ambient,
                          const LightInputs& lights, Color background) {
  const Pass pass(frame.timer, "lighting");
  const bool radiance = frame.plan.keeps_radiance;
  ColorTarget lit(frame.targets, radiance ? gpu::Format::rgba16f : gpu::Format::rgba8,
                  frame.camera.size, "lit");
  begin_with_depth(frame, lit, gbuffer, lights);
  gpu::clear_color(radiance ? Vec4(0) : stored_color(background));
  gbuffer.bind();
  gpu::texture_barrier();  // Depth may be both tested and read, as long as it is not written.
  ambient.bind();
  frame.programs.lighting.use(frame.plan.lighting);
  gpu::draw_screen({.depth_test = gpu::DepthTest::less, .depth_write = false});
  return lit;
}

void draw_layered(const Frame& frame, const ColorTarget& radiance, const GBuffer& gbuffer,
                  const AmbientBuffers& ambient, const LightInputs& lights) {
  if (!frame.visible.has_layered()) return;
  const Pass pass(frame.timer, "layered materials");
  const Lease backdrop =
      frame.plan.reflections != 0 ? copy_as_backdrop(frame, radiance, true) : Lease();
  begin_with_depth(frame, radiance, gbuffer, lights);
  ambient.bind();
  if (backdrop) {
    backdrop->bind(unit_backdrop);
    gbuffer.depth->bind(unit_depth);
    gpu::texture_barrier();
  }
  frame.visible.queue().draw(
      frame.visible.layered(),
      ModelPass::from(frame.camera, frame.programs.forward, frame.plan.layered,
                      {.depth_test = gpu::DepthTest::equal, .depth_write = false}));
}

ColorTarget draw_forward(const Frame& frame, const GBuffer& gbuffer, const LightInputs& lights) {
  const Pass pass(frame.timer, "forward");
  ColorTarget lit(frame.targets, gpu::Format::rgba16f, frame.camera.size, "lit");
  begin_with_depth(frame, lit, gbuffer, lights);
  gpu::clear_color(Vec4(0));
  gpu::clear_depth(0);
  frame.visible.queue().draw_opaque(
      frame.visible.opaque(),
      ModelPass::from(frame.camera, frame.programs.forward, frame.plan.layered,
                      {.depth_test = gpu::DepthTest::greater}),
      *gbuffer.depth, frame.targets);
  return lit;
}

void draw_skybox(const Frame& frame, const ColorTarget& radiance, const GBuffer& gbuffer,
                 const LightInputs& lights, const gpu::Texture* panorama) {
  const Pass pass(frame.timer, "sky");
  begin_with_depth(frame, radiance, gbuffer, lights);
  if (panorama != nullptr) panorama->bind(unit_panorama);
  frame.programs.skybox.use(frame.plan.skybox);
  // A screen pass lies at depth 0, so it passes only where nothing was drawn.
  gpu::draw_screen({.depth_test = gpu::DepthTest::greater_equal, .depth_write = false});
}

}  // namespace gnomon::detail
