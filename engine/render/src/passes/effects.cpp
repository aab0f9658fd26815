#include "passes/effects.hpp"

#include <algorithm>

namespace gnomon::detail {
namespace {

void follow(std::span<const Shading> wanted, std::vector<GpuShading>& effects,
            ResourceCache& resources) {
  if (!std::ranges::equal(wanted, effects, {}, {}, &GpuShading::shading)) {
    effects.clear();
    for (const Shading& effect : wanted) effects.emplace_back(effect, ShaderRole::effect);
  }
  for (GpuShading& effect : effects) effect.refresh(resources);
}

}  // namespace

void Effects::prepare(const RenderSettings& settings, ResourceCache& resources) {
  follow(settings.hdr_effects, hdr_, resources);
  follow(settings.effects, display_, resources);
}

void Effects::request(ProgramRequests& requests, Programs& programs, const FramePlan& plan) const {
  for (const GpuShading& effect : hdr_)
    requests.add(programs.effect, plan.effects, &effect.shader());
  for (const GpuShading& effect : display_)
    requests.add(programs.effect, plan.effects | feature::to_display, &effect.shader());
}

ColorTarget apply_effects(const Frame& frame, std::span<const GpuShading> effects,
                          const ShaderInputs& inputs, ColorTarget picture, const GBuffer& gbuffer,
                          const ColorTarget* target) {
  if (effects.empty()) return picture;
  const gpu::Format format = picture.texture->layout().format;
  const bool to_display = format == gpu::Format::rgba8;
  const Pass pass(frame.timer, to_display ? "effects" : "HDR effects");
  for (const GpuShading& effect : effects) {
    const ColorTarget before = std::move(picture);
    picture = ColorTarget::output(frame, &effect == &effects.back() ? target : nullptr,
                                  frame.camera.size, format);
    gpu::begin_pass(picture.surface);
    gbuffer.bind();
    before.texture->bind(unit_source);
    effect.use(frame.programs.effect, frame.plan.effects | when(to_display, feature::to_display),
               inputs);
    gpu::draw_screen();
  }
  return picture;
}

}  // namespace gnomon::detail
