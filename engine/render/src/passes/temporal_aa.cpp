#include "passes/temporal_aa.hpp"

namespace gnomon::detail {

// Halton's points, of which any few in a row lie far apart.
Vec2 jitter_of(int picture) {
  const auto radical_inverse = [&](int base) {
    float sum = 0;
    for (int rest = picture + 1, unit = base; rest > 0; rest /= base, unit *= base)
      sum += static_cast<float>(rest % base) / static_cast<float>(unit);
    return sum;
  };
  // These sixteen have their middle a little off the pixel's.
  return Vec2(radical_inverse(2), radical_inverse(3)) - Vec2(0.4707F, 0.463F);
}

void accumulate(const Frame& frame, const ColorTarget& picture, ColorTarget& mean) {
  const Pass pass(frame.timer, "anti-aliasing");
  const bool is_first = !mean.texture;
  if (is_first)
    mean = ColorTarget(frame.targets, gpu::Format::rgba32f, frame.camera.size, "mean picture");
  gpu::begin_pass(mean.surface);
  picture.texture->bind(unit_source);
  frame.programs.accumulate.use().set("weight", 1.0F / jitter_count);
  gpu::draw_screen({.blend = is_first ? gpu::Blend::none : gpu::Blend::add});
}

void TemporalHistory::begin_frame(CameraView& camera, DVec3 origin, FrameBlock& block) {
  const DVec3 eye = origin + DVec3(camera.eye);
  if (camera.size != range_.front().size()) {
    const Size doubled{2 * camera.size.width, 2 * camera.size.height};
    for (gpu::RenderTarget& colors : colors_)
      colors.ensure({.format = gpu::Format::srgb8_alpha8, .size = doubled, .linear = true},
                    "history");
    for (gpu::Texture& bound : range_)
      bound = gpu::Texture({gpu::Format::rgba16f, camera.size}, "neighbours");
    for (gpu::RenderTarget& traces : traces_) {
      traces.ensure({gpu::Format::rgba16f, camera.size}, "history traces");
      traces.framebuffer.attach({{&traces.texture, &range_.front(), &range_.back()}});
      traces.texture.clear();
    }
    camera_ = camera;
    eye_ = eye;
  }
  camera.jitter = camera_.jitter = jitter_of(next_jitter_);
  next_jitter_ = (next_jitter_ + 1) % jitter_count;
  block.set_jitter(camera.jitter);
  block.previous_clip = std::exchange(camera_, camera).clip_from_eye();
  block.eye_step = Vec4(eye - std::exchange(eye_, eye), 0);
}

const gpu::Texture& TemporalHistory::resolve(const Frame& frame, const Drawables& drawables,
                                             const ColorTarget& picture, const GBuffer& gbuffer) {
  const Lease motion = motion_.draw(frame, drawables, gbuffer);
  const Pass pass(frame.timer, "anti-aliasing");
  std::swap(traces_.front(), traces_.back());
  std::swap(colors_.front(), colors_.back());
  gpu::begin_pass(traces_.front().framebuffer.surface());
  picture.texture->bind(unit_source);
  traces_.back().texture.bind(unit_second_source);
  gbuffer.depth->bind(unit_depth);
  motion->bind(unit_motion);
  frame.programs.taa_trace.use();
  gpu::draw_screen();

  gpu::begin_pass(colors_.front().surface());
  colors_.back().texture.bind(unit_second_source);
  traces_.front().texture.bind(unit_traces);
  range_.front().bind(unit_traces + 1);
  range_.back().bind(unit_traces + 2);
  frame.programs.taa.use();
  gpu::draw_screen({.encode_srgb = true});
  return colors_.front().texture;
}

}  // namespace gnomon::detail
