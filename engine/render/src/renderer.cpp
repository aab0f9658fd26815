#include "gnomon/render/renderer.hpp"

#include <algorithm>

#include "gnomon/core/internal/require.hpp"
#include "gnomon/gpu/errors.hpp"

#include "renderer_state.hpp"

namespace gnomon {
namespace {

void require_scale(Target target) {
  detail::require_between("Target::scale", target.scale, 1e-3, 1e3);
}

}  // namespace

Renderer::Renderer(GlLoader loader, RenderSettings settings)
    : state_(std::make_unique<detail::RendererState>(gpu::load_gl(loader))) {
  const gpu::Limits& limits = state_->limits;
  state_->device = {.name = gpu::gl_string(GL_RENDERER),
                    .vendor = gpu::gl_string(GL_VENDOR),
                    .version = gpu::gl_string(GL_VERSION),
                    .software = limits.software,
                    .max_texture_size = limits.texture_size,
                    .max_texture_layers = limits.texture_layers,
                    .max_anisotropy = limits.anisotropy};
  set_settings(std::move(settings));
}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const RenderSettings& Renderer::settings() const { return state_->settings; }

void Renderer::set_settings(RenderSettings settings) {
  settings.validate();
  state_->settings = std::move(settings);
}

void Renderer::draw(const Scene& scene, Node camera, Target target) {
  detail::Graph& graph = detail::Graph::of(scene.root());
  if (target.size.empty()) return;
  require_scale(target);

  RenderStats& stats = state_->stats;
  stats = {.passes = std::move(stats.passes)};
  stats.passes.clear();
  state_->run(target, [&](detail::PassClock& clock) {
    state_->compositor.sweep();
    state_->scene.draw(graph, camera, state_->settings, target, clock);
  });
  state_->scene.count(stats);
  state_->textures.note_drawn(target);
}

void Renderer::draw(const DrawList& list, Target target) {
  if (target.size.empty()) return;
  std::vector<PassTime>& passes = state_->stats.passes;
  state_->run(target, [&](detail::PassClock& clock) {
    state_->compositor.draw(list, target, state_->settings.gpu_transitions);
    clock.lap("overlays");
  });
  state_->textures.note_drawn(target);
  // Several lists are one pass, so a program that draws no scene does not pile passes up.
  if (passes.size() > 1 && passes.end()[-2].name == passes.back().name) {
    passes.end()[-2].time += passes.back().time;
    passes.pop_back();
  }
}

std::optional<Pick> Renderer::pick(const Scene& scene, Node camera, Target target, Vec2 pixel,
                                   float radius) {
  detail::require_between("the radius of a pick", radius, 0, 64);
  require_scale(target);
  std::optional<Pick> found;
  state_->run(target, [&](detail::PassClock& /*clock*/) {
    found = state_->scene.pick(detail::Graph::of(scene.root()), camera, state_->settings, target,
                               pixel, radius);
  });
  return found;
}

Target Renderer::target(const RenderTexture& texture) {
  return state_->textures.target_for(texture.pixels_);
}

Target Renderer::offscreen(Size size) {
  if (size.empty()) return {};
  state_->offscreen.ensure({.size = size});
  return {size, state_->offscreen.framebuffer.id()};
}

Image Renderer::read(Target target) {
  if (target.size.empty()) return {};
  Image image(target.size);
  const auto [width, height] = target.size;
  state_->run(target, [&](detail::PassClock& /*clock*/) {
    gpu::bind_framebuffer(target.framebuffer, target.size);
    glReadPixels(0, 0, image.size.width, image.size.height, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    gpu::throw_if_memory_ran_out();  // The picture would lack something.
  });
  for (int y = 0; y < height / 2; ++y) {  // OpenGL's rows run upwards.
    std::swap_ranges(&image.at(0, y), &image.at(0, y) + width, &image.at(0, height - 1 - y));
  }
  unpremultiply(view_of(image));
  return image;
}

void Renderer::finish() { glFinish(); }

const RenderStats& Renderer::stats() const { return state_->stats; }
const DeviceInfo& Renderer::device() const { return state_->device; }
void Renderer::set_upload_limit(std::optional<std::size_t> bytes) {
  state_->scene.set_upload_limit(bytes);
}
void Renderer::set_pass_timing(bool on) { state_->waits_for_passes = on; }

}  // namespace gnomon
