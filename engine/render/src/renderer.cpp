#include "gnomon/render/renderer.hpp"

#include <algorithm>

#include "gnomon/core/internal/require.hpp"

#include "frame_block.hpp"
#include "renderer_state.hpp"

namespace gnomon {
namespace {

void require_scale(Target target) {
  detail::require_between("Target::scale", target.scale, 1e-3, 1e3);
}

std::unique_ptr<detail::RendererState> make_state(GlLoader loader) {
  gpu::load_gl(loader);
  return std::make_unique<detail::RendererState>();
}

void note_drawn(detail::RendererState& state, Target target) {
  state.device.render_textures.note_drawn(target);
  if (target.framebuffer == 0) ++state.window_draws;
}

}  // namespace

Renderer::Renderer(GlLoader loader, RenderSettings settings) : state_(make_state(loader)) {
  const gpu::Capabilities& device = gpu::capabilities();
  state_->info = {.name = device.name,
                  .vendor = device.vendor,
                  .version = device.version,
                  .software = device.software,
                  .max_texture_size = device.texture_size,
                  .max_texture_layers = device.texture_layers,
                  .max_anisotropy = device.anisotropy};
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
  state_->run(target, [&] { state_->draw(graph, camera, target); });
  note_drawn(*state_, target);
}

void Renderer::draw(const DrawList& list, Target target) {
  if (target.size.empty()) return;
  state_->run(target, [&] {
    const gpu::PassTimer::Scope pass(state_->device.timer, "overlays");
    state_->compositor.draw(list, target, state_->settings.gpu_transitions);
  });
  note_drawn(*state_, target);
}

void Renderer::clear(Target target) {
  if (target.size.empty()) return;
  state_->run(target, [&] {
    gpu::begin_pass({target.framebuffer, target.size});
    gpu::clear_color(detail::stored_color(state_->settings.background));
  });
  note_drawn(*state_, target);
}

float Renderer::warm_up(const Scene& scene, const WarmUpOptions& options) {
  if (options.time_limit)
    detail::require_at_least("WarmUpOptions::time_limit", options.time_limit->count(), 0);
  float progress = 0;
  state_->run({}, [&] { progress = state_->warm_up(detail::Graph::of(scene.root()), options); });
  return progress;
}

std::optional<Pick> Renderer::pick(const Scene& scene, Node camera, Target target, Vec2 pixel,
                                   float radius) {
  detail::require_between("the radius of a pick", radius, 0, 64);
  require_scale(target);
  constexpr float widest_radius = 256;  // Device pixels, which bounds the read-back.
  const detail::Viewport viewport(camera.get<Camera>(), target.size);
  pixel = pixel * target.scale - Vec2(viewport.corner);
  if (!Rect::from_corners({0, 0}, Vec2(viewport.size.width, viewport.size.height)).contains(pixel))
    return {};

  std::optional<Pick> found;
  state_->run(target, [&] {
    detail::SceneState& picked = state_->state_of(detail::Graph::of(scene.root()));
    const detail::CameraView view =
        picked.sync(camera, state_->settings, viewport.size, target.scale, 1);
    found = state_->picker.pick(state_->device, picked.drawables, picked.layers, view, pixel,
                                std::min(radius * target.scale, widest_radius));
  });
  return found;
}

Target Renderer::target(const RenderTexture& texture) {
  state_->device.context.select();
  const gpu::Surface surface = state_->device.render_textures.surface_for(texture.pixels_);
  return {surface.size, surface.framebuffer};
}

std::uint32_t Renderer::gl_texture(const RenderTexture& texture) {
  state_->device.context.select();
  return state_->device.render_textures.surface_for(texture.pixels_).textures.front();
}

RenderTexture Renderer::wrap_gl_texture(std::uint32_t name) {
  state_->device.context.select();
  const Size size = gpu::size_of_texture(name);
  if (size.empty())
    throw Error("wrap_gl_texture needs the name of a GL_TEXTURE_2D that has a level 0");
  RenderTexture texture(size);
  state_->device.render_textures.wrap(texture.pixels_, name);
  return texture;
}

Target Renderer::offscreen(Size size) {
  if (size.empty()) return {};
  gpu::RenderTarget& offscreen = state_->offscreen;
  if (offscreen.texture.size() != size) {
    state_->device.context.select();
    if (offscreen.framebuffer)
      state_->device.render_textures.note_ended(offscreen.framebuffer.id());
    offscreen.ensure({.size = size}, "offscreen");
    offscreen.texture.clear();
  }
  return {size, offscreen.framebuffer.id()};
}

Image Renderer::read(Target target) {
  if (target.size.empty()) return {};
  Image image(target.size);
  const auto [width, height] = target.size;
  state_->run(target, [&] {
    gpu::read_pixels({target.framebuffer, target.size}, image.pixels);
    gpu::throw_if_memory_ran_out();  // The picture would lack something.
  });
  for (int y = 0; y < height / 2; ++y) {  // OpenGL's rows run upwards.
    std::swap_ranges(&image.at(0, y), &image.at(0, y) + width, &image.at(0, height - 1 - y));
  }
  unpremultiply(view_of(image));
  return image;
}

void Renderer::finish() {
  state_->device.context.select();
  gpu::finish();
}

const RenderStats& Renderer::stats() const { return state_->stats; }
const DeviceInfo& Renderer::device() const { return state_->info; }
void Renderer::set_upload_limit(std::optional<std::size_t> bytes) {
  state_->device.upload_limit = bytes;
}
void Renderer::set_cache_budget(std::size_t bytes) { state_->device.resources.set_budget(bytes); }
void Renderer::set_live(bool on) { state_->device.live = on; }
void Renderer::set_pass_timing(bool on) { state_->times_gpu = on; }
std::uint64_t Renderer::window_draws() const { return state_->window_draws; }

}  // namespace gnomon
