#include "gnomon/app/app.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include <fmt/core.h>

#include "gnomon/app/follow_node.hpp"
#include "gnomon/app/overlay_input.hpp"
#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/require.hpp"
#include "gnomon/platform/headless_context.hpp"
#include "gnomon/render/render_texture.hpp"
#include "gnomon/scene/camera.hpp"

#include "launch.hpp"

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

struct App::State {
  using Clock = std::chrono::steady_clock;

  explicit State(const AppOptions& app_options)
      : options(app_options),
        launch(detail::launch(options)),
        headless(launch.frames ? std::make_unique<HeadlessContext>(options.device) : nullptr),
        window(headless ? nullptr : open_window(options, launch.size)),
        renderer(window ? window->loader() : headless->loader(), options.settings),
        target(window ? Target{.size = window->size(), .scale = window->scale()}
                      : renderer.target(headless_picture.emplace(launch.size))) {
    renderer.set_background_compilation(window != nullptr);
    renderer.set_live(window != nullptr);
  }

  void end_frame();
  void begin_frame();
  Seconds measure_step();
  /// True the first time in a frame that it is asked about a scene or an overlay.
  bool first_draw_of(const void* subject);
  void require_frame() const;
  /// False if a callback ends the overlay.
  bool update(Overlay& overlay);
  /// False if a callback ends any of the three.
  bool update(Scene& scene, Node camera, Overlay* overlay);
  void draw(Scene& scene, Node camera, Overlay* overlay);
  void draw(Overlay& overlay);
  void inspect(Scene& scene, Node camera, Overlay* overlay);

  AppOptions options;
  detail::Launch launch;
  std::unique_ptr<HeadlessContext> headless;
  std::unique_ptr<Window> window;
  Renderer renderer;
  std::vector<ToolCalls> tools;  // After the renderer and the context, which they use to the last.
  std::size_t tools_in_frame = 0;
  std::optional<RenderTexture> headless_picture;  // Renderer::offscreen is left to the program.
  Target target;
  Input input;
  OverlayInput overlay_input;
  Scene blank_scene;  // What tools inspect in a frame that has only an overlay.
  Node blank_camera;
  Frame frame{.index = -1};
  Seconds overlay_delta{0};
  double time_scale = 1;
  bool paused = false;
  Clock::time_point frame_start;
  std::vector<const void*> drawn;
  std::uint64_t draws_before_frame = 0;
  bool in_frame = false;
  bool abandoned = false;  // This frame is not to be shown.
  bool quitting = false;
};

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
  overlay_input.begin_frame(input);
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

bool App::State::update(Overlay& overlay) {
  if (!first_draw_of(&overlay)) return true;
  const Item screen = overlay.root();
  overlay.set_view({target.size, frame.scale, window ? RasterMode::live : RasterMode::synchronous});
  overlay_input.feed(input, frame, overlay);
  if (screen) overlay.update(overlay_delta);
  return static_cast<bool>(screen);
}

bool App::State::update(Scene& scene, Node camera, Overlay* overlay) {
  // A callback may even destroy the objects, so only these handles can tell that they are left.
  const Node root = scene.root();
  const Item screen = overlay != nullptr ? overlay->root() : Item();
  const bool had_camera = static_cast<bool>(camera);
  const auto all_left = [&] {
    return root && (overlay == nullptr || screen) && (camera || !had_camera);
  };
  if (overlay != nullptr) update(*overlay);
  if (all_left() && first_draw_of(&scene)) scene.update(frame.delta);
  return all_left();
}

void App::State::draw(Scene& scene, Node camera, Overlay* overlay) {
  require_frame();
  if (!update(scene, camera, overlay)) {
    abandoned = true;
    return;
  }
  renderer.draw(scene, camera, target);
  if (overlay != nullptr) {
    place_followers(camera, *overlay);
    renderer.draw(overlay->draw_list(), target);
  }
  inspect(scene, camera, overlay);
}

void App::State::draw(Overlay& overlay) {
  require_frame();
  const bool is_first = drawn.empty();
  if (!update(overlay)) {
    abandoned = true;
    return;
  }
  if (is_first) renderer.clear(target);
  renderer.draw(overlay.draw_list(), target);
  if (tools_in_frame == 0) return;
  if (!blank_camera) blank_camera = blank_scene.add("camera", Camera{});
  inspect(blank_scene, blank_camera, &overlay);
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

void App::draw(Overlay& overlay) { state_->draw(overlay); }

void App::draw(Scene& scene, Node camera) { state_->draw(scene, camera, nullptr); }

void App::draw(Scene& scene, Node camera, Overlay& overlay) {
  state_->draw(scene, camera, &overlay);
}

Input& App::input() { return state_->input; }
Renderer& App::renderer() { return state_->renderer; }
Window* App::window() { return state_->window.get(); }
Target App::target() const { return state_->target; }
Image App::screenshot() { return state_->renderer.read(state_->target); }
Image App::screenshot(const Scene& scene, Node camera, Size size, Overlay* overlay) {
  Renderer& renderer = state_->renderer;
  const RenderTexture picture(size);
  Target aside = renderer.target(picture);
  const Target& shown = state_->target;
  if (!shown.size.empty()) aside.scale = shown.scale * size.height / shown.size.height;
  renderer.draw(scene, camera, aside);
  if (overlay != nullptr) {
    const OverlayView before = overlay->view();
    const float growth =
        before.size.empty() ? 1 : static_cast<float>(size.height) / before.size.height;
    overlay->set_view({size, before.scale * growth, RasterMode::synchronous});
    place_followers(camera, *overlay);
    renderer.draw(overlay->draw_list(), aside);
    overlay->set_view(before);
  }
  return renderer.read(aside);
}

std::span<const std::string> App::arguments() const { return state_->launch.others; }

void App::add_tool(ToolCalls tool) { state_->tools.push_back(std::move(tool)); }

}  // namespace gnomon
