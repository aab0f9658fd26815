#include "gnomon/app/app.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/require.hpp"

#include "app_state.hpp"

namespace gnomon {
namespace {

constexpr Seconds headless_step{1.0 / 60};
constexpr Seconds longest_step{0.25};

std::unique_ptr<Window> open_window(const AppOptions& options, Size size) {
  try {
    return std::make_unique<Window>(WindowOptions{.title = options.title,
                                                  .size = size,
                                                  .resizable = options.resizable,
                                                  .fullscreen = options.fullscreen,
                                                  .vsync = options.vsync});
  } catch (const Error& error) {
    if (options.args.count == 0) throw;
    throw Error(fmt::format("{} (--screenshot PNG runs without a window)", error.what()));
  }
}

}  // namespace

App::State::State(const AppOptions& app_options)
    : options(app_options),
      launch(detail::launch(options)),
      headless(launch.frames ? std::make_unique<HeadlessContext>(options.device) : nullptr),
      window(headless ? nullptr : open_window(options, launch.size)),
      renderer(window ? window->loader() : headless->loader(), options.settings),
      target(window ? Target{.size = window->size(), .scale = window->scale()}
                    : renderer.target(headless_picture.emplace(launch.size))) {
  renderer.set_live(window != nullptr);
}

void App::State::end_frame() {
  in_frame = false;
  for (const ToolCalls& tool : std::span(tools).first(tools_in_frame)) tool.end_frame();
  if (window) {
    const bool is_blank =
        renderer.window_draws() == draws_before_frame && tools_in_frame == 0 && frame.index > 0;
    if (!std::exchange(abandoned, false) && !is_blank) window->present();
    if (is_blank && window->vsync())
      std::this_thread::sleep_until(frame_start + headless_step);  // As presenting would.
    return;
  }
  if (frame.index + 1 == launch.frames) quitting = true;
  if (quitting && !launch.screenshot.empty()) save_png(renderer.read(target), launch.screenshot);
}

void App::State::begin_frame() {
  input.start_frame();
  if (window) {
    window->poll(input);
    quitting = window->close_requested();
    if (quitting) return;
    target.size = window->size();
    target.scale = frame.scale = window->scale();
    renderer.clear(target);  // Presenting leaves it undefined, and viewports may not cover it.
    draws_before_frame = renderer.window_draws();
  }

  const bool frozen = std::ranges::any_of(tools, [](const ToolCalls& t) { return t.paused(); });
  ++frame.index;
  frame.size = target.size;
  frame.real_delta = measure_step();
  overlay_delta = frozen ? Seconds(0) : frame.real_delta;
  frame.delta = paused ? Seconds(0) : overlay_delta * time_scale;
  frame.time += frame.delta;
  drawn.clear();
  in_frame = true;
  tools_in_frame = tools.size();
  for (const ToolCalls& tool : tools) tool.begin_frame(input, frame, target);

  if (window && options.fullscreen_key && input.pressed(*options.fullscreen_key)) {
    window->set_fullscreen(!window->fullscreen());
  }
  if (overlay_input) std::invoke(share_input, overlay_input, input);
  if (options.quit_key && input.pressed(*options.quit_key)) quitting = true;
}

Seconds App::State::measure_step() {
  const Clock::time_point before = std::exchange(frame_start, Clock::now());
  if (frame.index == 0) return Seconds(0);
  return window ? std::min<Seconds>(frame_start - before, longest_step) : headless_step;
}

bool App::State::first_draw_of(const void* subject) {
  if (std::ranges::find(drawn, subject) != drawn.end()) return false;
  drawn.push_back(subject);
  return true;
}

void App::State::require_frame() const {
  if (!in_frame) throw Error("App::draw needs a frame: call it in a loop over next_frame()");
}

void App::State::update(Scene& scene) {
  if (first_draw_of(&scene)) scene.update(frame.delta);
}

Target App::State::draw_aside(const Scene& scene, Node camera, const RenderTexture& picture) {
  Target aside = renderer.target(picture);
  if (!target.size.empty()) aside.scale = target.scale * aside.size.height / target.size.height;
  renderer.draw(scene, camera, aside);
  return aside;
}

void App::State::inspect(Scene& scene, Node camera, Overlay* overlay) {
  for (const ToolCalls& tool : std::span(tools).first(tools_in_frame)) {
    tool.inspect(scene, camera, overlay);
  }
}

App::App(const AppOptions& options) : state_(std::make_unique<State>(options)) {}

App::~App() = default;

std::optional<Frame> App::next_frame() {
  if (state_->in_frame) state_->end_frame();
  if (!state_->quitting) state_->begin_frame();
  return state_->in_frame ? std::optional(state_->frame) : std::nullopt;
}

void App::quit() { state_->quitting = true; }

bool App::paused() const { return state_->paused; }
void App::set_paused(bool paused) { state_->paused = paused; }
double App::time_scale() const { return state_->time_scale; }

void App::set_time_scale(double scale) {
  detail::require_between("the time scale", scale, 0, 1000);
  state_->time_scale = scale;
}

void App::draw(Scene& scene, Node camera) {
  State& state = *state_;
  state.require_frame();
  const detail::SceneWatch watch(scene, camera);
  state.update(scene);
  if (!watch.intact()) {
    state.abandoned = true;
    return;
  }
  state.renderer.draw(scene, camera, state.target);
  state.inspect(scene, camera, nullptr);
}

Input& App::input() { return state_->input; }
Renderer& App::renderer() { return state_->renderer; }
Window* App::window() { return state_->window.get(); }
Target App::target() const { return state_->target; }
Image App::screenshot() { return state_->renderer.read(state_->target); }
Image App::screenshot(const Scene& scene, Node camera, Size size) {
  const RenderTexture picture(size);
  return state_->renderer.read(state_->draw_aside(scene, camera, picture));
}

std::span<const std::string> App::arguments() const { return state_->launch.others; }

void App::add_tool(ToolCalls tool) { state_->tools.push_back(std::move(tool)); }

}  // namespace gnomon
