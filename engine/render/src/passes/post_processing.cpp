#include "passes/post_processing.hpp"

namespace gnomon::detail {
namespace {

/// One texel: the factor that brings the picture to middle grey.
Lease meter(const Frame& frame, const gpu::Texture& radiance, const Exposure& settings,
            ExposureHistory& history) {
  const auto now = std::chrono::steady_clock::now();
  const Seconds passed = now - std::exchange(history.time, now);
  Lease exposure = frame.targets.take({gpu::Format::r32f, {1, 1}}, "exposure");
  gpu::begin_pass(frame.targets.surface({{exposure.get()}}));
  radiance.bind(unit_source);
  (history.factor ? history.factor : radiance).bind(unit_second_source);
  frame.programs.meter.use()
      .set("kept", history.factor ? static_cast<float>(std::exp(-passed / settings.adaptation)) : 0)
      .set("limit", std::min(settings.limit, 100.0F));
  gpu::draw_screen();
  if (frame.plan.adapts_exposure) {
    if (!history.factor) history.factor = gpu::Texture(exposure->layout(), "exposure before");
    gpu::copy_texels(*exposure, glm::ivec3(0), history.factor, glm::ivec3(0), glm::ivec3(1));
  }
  return exposure;
}

struct Bloom {
  ColorTarget sum;
  int levels = 1;  ///< How many were summed.
};

Bloom spread_bloom(const Frame& frame, const gpu::Texture& radiance, const Lease& exposure) {
  // Down from a quarter of the size, until a texel is about a tenth of the picture.
  std::array<ColorTarget, 8> pyramid;
  Size size{(radiance.size().width + 3) / 4, (radiance.size().height + 3) / 4};
  if (exposure) exposure->bind(unit_exposure);
  int levels = 0;
  do {
    pyramid.at(levels) = ColorTarget(frame.targets, gpu::Format::rgba16f, size, "bloom");
    gpu::begin_pass(pyramid.at(levels).surface);
    (levels == 0 ? radiance : *pyramid.at(levels - 1).texture).bind(unit_source);
    frame.programs.bloom.use(
        when(levels == 0, feature::bright_parts | (frame.plan.post & feature::metered)));
    gpu::draw_screen();
    size = {(size.width + 1) / 2, (size.height + 1) / 2};
  } while (++levels < std::ssize(pyramid) && size.height >= 8);

  for (int level = levels - 1; level > 0; --level) {
    gpu::begin_pass(pyramid.at(level - 1).surface);
    pyramid.at(level).texture->bind(unit_source);
    frame.programs.bloom.use();
    gpu::draw_screen({.blend = gpu::Blend::add});
  }
  return {std::move(pyramid.front()), levels};
}

}  // namespace

ColorTarget tone_map(const Frame& frame, ColorTarget radiance, const RenderSettings& settings,
                     ExposureHistory& history, const ColorTarget* target) {
  const Size size = frame.camera.size;
  if (!frame.plan.keeps_radiance) {  // The lighting has done it.
    if (target == nullptr) return radiance;
    const Pass pass(frame.timer, "copy");
    gpu::blit(radiance.surface, target->surface);
    return ColorTarget::output(frame, target, size);
  }

  const Pass pass(frame.timer, "tone mapping");
  const Features features = frame.plan.post;
  const Lease exposure = has_any(features, feature::metered)
                             ? meter(frame, *radiance.texture, settings.exposure, history)
                             : Lease();
  const Bloom glow = has_any(features, feature::bloom)
                         ? spread_bloom(frame, *radiance.texture, exposure)
                         : Bloom();
  ColorTarget picture = ColorTarget::output(frame, target, size);
  gpu::begin_pass(picture.surface);
  radiance.texture->bind(unit_source, &frame.targets.unfiltered());
  if (exposure) exposure->bind(unit_exposure);
  if (glow.sum.texture) glow.sum.texture->bind(unit_second_source);
  frame.programs.tone_map.use(features).set("bloom_strength",
                                            settings.bloom / static_cast<float>(glow.levels));
  gpu::draw_screen();
  return picture;
}

ColorTarget anti_alias(const Frame& frame, const ColorTarget& picture, Size size,
                       const ColorTarget* target) {
  const Pass pass(frame.timer, "anti-aliasing");
  ColorTarget smooth = ColorTarget::output(frame, target, size);
  gpu::begin_pass(smooth.surface);
  picture.texture->bind(unit_source, &frame.targets.unfiltered());
  (frame.plan.anti_aliasing == AntiAliasing::fxaa ? frame.programs.fxaa : frame.programs.downsample)
      .use();
  gpu::draw_screen();
  return smooth;
}

ColorTarget encode(const Frame& frame, const gpu::Texture& linear, const ColorTarget* target) {
  const Pass pass(frame.timer, "anti-aliasing");
  ColorTarget picture = ColorTarget::output(frame, target, frame.camera.size);
  gpu::begin_pass(picture.surface);
  linear.bind(unit_source);
  frame.programs.copy.use(feature::linear_picture);
  gpu::draw_screen();
  return picture;
}

void copy_to_viewport(const Frame& frame, const ColorTarget& picture, const Viewport& viewport,
                      const ColorTarget& target) {
  const Pass pass(frame.timer, "viewport");
  gpu::begin_pass(target.surface);
  gpu::set_viewport(
      {{viewport.corner.x, target.surface.size.height - viewport.corner.y - viewport.size.height},
       viewport.size});
  picture.texture->bind(unit_source);
  frame.programs.copy.use(frame.plan.enlarging);
  gpu::draw_screen();
}

}  // namespace gnomon::detail
