#include "gnomon/lottie/rasterizer.hpp"

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

#include "draw/frame_builder.hpp"
#include "expressions/evaluator.hpp"

namespace gnomon {

struct LottieRasterizer::State {
  State(Lottie artwork, const LottieSettings& initial_settings)
      : lottie(std::move(artwork)), settings(initial_settings) {
    const lottie::Composition& composition = lottie::Composition::of(lottie);
    if (composition.properties) evaluator.emplace(composition);
  }

  Lottie lottie;
  LottieSettings settings;
  lottie::OverrideTable overrides;
  std::optional<lottie::Evaluator> evaluator;
  lottie::FrameBuilder builder;
  detail::Canvas canvas;
};

LottieRasterizer::LottieRasterizer(Lottie lottie, const LottieSettings& settings)
    : state_(std::make_unique<State>(std::move(lottie), settings)) {
  state_->canvas.set_limits(lottie::Composition::of(state_->lottie).limits.raster);
}

LottieRasterizer::LottieRasterizer(LottieRasterizer&&) noexcept = default;
LottieRasterizer& LottieRasterizer::operator=(LottieRasterizer&&) noexcept = default;
LottieRasterizer::~LottieRasterizer() = default;

const Lottie& LottieRasterizer::lottie() const { return state_->lottie; }
void LottieRasterizer::set_settings(const LottieSettings& settings) { state_->settings = settings; }
experimental::RasterStats LottieRasterizer::stats() const {
  experimental::RasterStats stats = state_->canvas.stats();
  stats.memory_bytes += state_->builder.memory();
  stats.layers_recorded = state_->builder.layers_recorded();
  return stats;
}

void LottieRasterizer::set_overrides(const LottieOverrides& overrides) {
  if (state_->overrides.assign(overrides, state_->lottie)) state_->builder.forget_recordings();
}

void LottieRasterizer::draw(PixelView target, double frame, const Affine& placement,
                            const RasterOptions& options) {
  State& state = *state_;
  const lottie::Composition& composition = lottie::Composition::of(state.lottie);
  frame = frame > 0 ? std::min(frame, state.lottie.last_frame()) : 0;
  const lottie::ThemeWeight initial_theme[] = {{composition.initial_theme}};
  const lottie::Sampler sample{
      .time = composition.in_point + frame,
      .overrides = state.overrides.empty() ? nullptr : &state.overrides,
      .themes = state.overrides.themes().empty() ? initial_theme : state.overrides.themes(),
      .evaluator = state.evaluator ? &*state.evaluator : nullptr};
  if (state.evaluator) state.evaluator->begin_frame(sample.time, sample.themes);
  try {
    state.canvas.begin(target.size);
    state.builder.draw(composition, placement, sample, state.settings, state.canvas);
    state.canvas.finish(target, options);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: frame {:g}: {}", composition.name, frame, error.what()));
  }
}

void LottieRasterizer::draw(PixelView target, double frame, const RasterOptions& options) {
  const Rect frame_rect = Rect::from_corners({0, 0}, {target.size.width, target.size.height});
  draw(target, frame, Affine::fit(Rect::from_corners({0, 0}, lottie().size()), frame_rect),
       options);
}

}  // namespace gnomon
