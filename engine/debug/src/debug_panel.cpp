#include "gnomon/debug/debug_panel.hpp"

#include <cfloat>
#include <chrono>

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "gnomon/core/log.hpp"
#include "gnomon/document/scene_file.hpp"
#include "gnomon/platform/clipboard.hpp"

#include "field_rows.hpp"
#include "gui.hpp"
#include "indirect_tab.hpp"
#include "item_inspector.hpp"
#include "outside_view.hpp"
#include "overlay_tab.hpp"
#include "scene_tab.hpp"
#include "shadows_tab.hpp"
#include "stats_tab.hpp"
#include "widgets.hpp"

namespace gnomon {

using namespace debug;

struct DebugPanel::State {
  using Clock = std::chrono::steady_clock;

  /// What the program drew in this frame.
  struct Subject {
    Scene& scene;
    Node camera;
    Overlay* overlay;
  };

  State(Renderer& renderer, Options panel_options)
      : options(std::move(panel_options)), editor(renderer) {}

  void show_window(const Subject& subject);
  void show_header(const Subject& subject);
  void show_save_popup(const Subject& subject);
  void show_settings(std::string_view group);
  void show_tabs(const Subject& subject);
  void show_notice() const;
  void record_frame();
  void act_on(const Crossing& crossing);

  Options options;
  Gui gui;
  Editor editor;
  StatsMonitor stats;
  Watches watches;
  SceneTab scene_tab;
  Item selected_item;
  ShadowsTab shadows_tab;
  StatsTab stats_tab;
  GizmoOptions gizmos;
  std::optional<OutsideView> outside;
  std::string save_path = options.scene_file.string();
  float width = 350;

  Frame frame;
  Target target;
  std::optional<Clock::time_point> last_frame_end;
  bool in_frame = false;
  bool inspected = false;
  bool wants_outside = false;
  bool paused = false;
};

/// The panel fills the right edge of the screen, and its left edge can be dragged.
void DebugPanel::State::show_window(const Subject& subject) {
  constexpr float margin = 8;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float height = std::max(screen.y - 2 * margin, 1.0F);
  ImGui::SetNextWindowPos({screen.x - margin - width, margin});
  ImGui::SetNextWindowSize({width, height}, ImGuiCond_FirstUseEver);
  ImGui::SetNextWindowSizeConstraints({300, height}, {std::max(screen.x / 2, 350.0F), height});
  if (ImGui::Begin("Gnomon", nullptr,
                   ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                       ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse)) {
    width = ImGui::GetWindowWidth();
    show_header(subject);
    show_tabs(subject);
  }
  ImGui::End();
  show_notice();
}

void DebugPanel::State::show_header(const Subject& subject) {
  double recent_ms = 0;
  const std::size_t recent = std::min<std::size_t>(stats.size(), 30);
  for (std::size_t age = 0; age < recent; ++age) recent_ms += stats.value(Figure::frame_ms, age);
  ImGui::AlignTextToFramePadding();
  text("Gnomon", palette::accent);
  ImGui::SameLine();
  text(recent > 0 ? fmt::format("{:.1f} ms", recent_ms / recent) : "");
  ImGui::SameLine(146);
  graph(stats, Figure::frame_ms, ImGui::GetFrameHeight());

  toggle_button("Pause", paused);
  ImGui::SameLine();
  if (button("Copy as C++")) {
    set_clipboard_text(editor.tuning().as_cpp());
    editor.notify("The tuning is on the clipboard.");
  }
  hint("Copies statements that repeat what you changed here.");
  ImGui::SameLine();
  if (button("Save…")) ImGui::OpenPopup("save");
  hint("Writes the scene, its overlay and the settings to a scene file.");
  show_save_popup(subject);

  show_settings("header");
  ImGui::Spacing();
}

void DebugPanel::State::show_settings(std::string_view group) {
  RenderSettings settings = editor.renderer().settings();
  if (field_rows(detail::described(settings), group)) editor.set(settings);
}

void DebugPanel::State::show_save_popup(const Subject& subject) {
  const ImVec2 below(ImGui::GetWindowPos().x + width, ImGui::GetCursorScreenPos().y);
  ImGui::SetNextWindowPos(below, ImGuiCond_Always, {1, 0});
  if (!ImGui::BeginPopup("save")) return;
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(240);
  const bool entered = ImGui::InputText("##path", &save_path, ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::SameLine();
  std::error_code ignored;
  if (button(std::filesystem::exists(save_path, ignored) ? "Replace" : "Save") || entered) {
    RenderSettings settings = editor.renderer().settings();
    settings.view = View::lit;  // A debug view is no part of the scene.
    const bool saved = editor.attempt([&] {
      save_scene(subject.scene, save_path,
                 {subject.camera, subject.overlay, settings, options.asset_root});
    });
    if (saved) {
      editor.notify(fmt::format("Saved {}", std::filesystem::absolute(save_path).string()));
      ImGui::CloseCurrentPopup();
    }
  }
  ImGui::EndPopup();
}

void DebugPanel::State::show_tabs(const Subject& subject) {
  // So that all six titles fit the panel's usual width.
  const auto narrow = [](const auto& begin) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {3, ImGui::GetStyle().FramePadding.y});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemInnerSpacing, {0, 0});
    const bool open = begin();
    ImGui::PopStyleVar(2);
    return open;
  };
  const auto tab = [&](const char* title, const auto& show) {
    const bool open = narrow([&] { return ImGui::BeginTabItem(title); });
    observe(fmt::format("{} tab", title));
    if (!open) return;
    if (ImGui::BeginChild("page")) show();
    ImGui::EndChild();
    ImGui::EndTabItem();
  };
  if (!narrow([] { return ImGui::BeginTabBar("tabs"); })) return;
  tab("Shadows", [&] { shadows_tab.show(editor, subject.scene, gizmos, wants_outside); });
  tab("Indirect", [&] { show_indirect_tab(editor); });
  tab("Scene", [&] { scene_tab.show(editor, subject.scene); });
  tab("Picture", [&] { show_settings(""); });
  if (subject.overlay != nullptr) {
    tab("Overlay", [&] {
      if (section("Items")) show_item_inspector(editor, *subject.overlay, selected_item);
      if (section("Rasterizing")) show_overlay_tab(*subject.overlay);
    });
  }
  tab("Stats", [&] { stats_tab.show(editor, stats, watches); });
  ImGui::EndTabBar();
}

void DebugPanel::State::show_notice() const {
  const Notice& notice = editor.notice();
  if (ImGui::GetTime() >= notice.until) return;
  ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - width - 16, 8}, ImGuiCond_Always, {1, 0});
  if (ImGui::Begin("Gnomon's notice", nullptr,
                   ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                       ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing)) {
    ImGui::PushTextWrapPos(420);
    text(notice.text, notice.error ? palette::alarm : palette::text);
    ImGui::PopTextWrapPos();
    observe(notice.text);
  }
  ImGui::End();
}

/// The first frame has no time, which leaves out loading and compiling shaders.
void DebugPanel::State::record_frame() {
  const Clock::time_point now = Clock::now();
  const std::optional<Clock::time_point> before = std::exchange(last_frame_end, now);
  if (!before) return;
  stats.record(now - *before, editor.renderer().stats());
  for (const Crossing& crossing : watches.check(stats)) {
    act_on(crossing);
    last_frame_end = Clock::now();  // Acting must not make the next frame a slow one.
  }
}

void DebugPanel::State::act_on(const Crossing& crossing) {
  const Watch& watch = crossing.watch;
  const std::string message =
      fmt::format("frame {}: {} went {} {:g}, to {:g}", frame.index, name_of(watch.figure),
                  watch.rising ? "above" : "below", watch.threshold, crossing.value);
  editor.notify(message);
  if (watch.log) log(LogLevel::info, message);
  if (watch.screenshot && !target.size.empty()) {
    const auto file = options.screenshot_folder / fmt::format("frame-{:06}.png", frame.index);
    if (!editor.attempt([&] { save_png(editor.renderer().read(target), file); })) {
      warn(editor.notice().text);
    }
  }
  if (watch.pause) paused = options.visible = true;
  if (watch.call) watch.call(crossing.value);
}

DebugPanel::DebugPanel(Renderer& renderer, Options options)
    : state_(std::make_unique<State>(renderer, std::move(options))) {}

DebugPanel::~DebugPanel() = default;

bool DebugPanel::visible() const { return state_->options.visible; }
void DebugPanel::set_visible(bool visible) { state_->options.visible = visible; }
bool DebugPanel::paused() const { return state_->paused; }
void DebugPanel::set_paused(bool paused) { state_->paused = paused; }
Node DebugPanel::selected() const { return state_->editor.selected(); }
void DebugPanel::select(Node node) { state_->editor.select(node); }

const StatsMonitor& DebugPanel::stats() const { return state_->stats; }
int DebugPanel::add_watch(Watch watch) { return state_->watches.add(std::move(watch)); }
void DebugPanel::remove_watch(int watch) { state_->watches.remove(watch); }

std::string DebugPanel::as_cpp() const { return state_->editor.tuning().as_cpp(); }

void DebugPanel::begin_frame(Input& input, const Frame& frame, Target target) {
  State& state = *state_;
  if (state.in_frame) throw Error("DebugPanel::begin_frame was called twice without end_frame");
  if (state.options.toggle_key && input.pressed(*state.options.toggle_key)) set_visible(!visible());
  state.frame = frame;
  state.target = target;
  state.in_frame = true;
  state.inspected = false;
  state.gui.begin_frame(input, frame);

  if (!visible()) state.wants_outside = false;
  if (!state.wants_outside) state.outside.reset();
  if (state.outside) state.outside->steer(input);
}

void DebugPanel::inspect(Scene& scene, Node camera, Overlay* overlay) {
  State& state = *state_;
  if (!state.in_frame) throw Error("DebugPanel::inspect needs a frame: call begin_frame first");
  if (std::exchange(state.inspected, true) || !visible() || state.target.size.empty()) return;

  if (state.wants_outside && !state.outside) {
    state.outside.emplace(state.editor.renderer(), scene, camera);
  }
  if (state.outside) state.outside->draw(scene, state.target);
  draw_gizmos(state.editor, scene, state.outside ? state.outside->camera() : camera, state.gizmos);
  state.show_window({scene, camera, overlay});
}

void DebugPanel::end_frame() {
  State& state = *state_;
  if (!std::exchange(state.in_frame, false)) {
    throw Error("DebugPanel::end_frame needs a frame: call begin_frame first");
  }
  state.record_frame();
  state.gui.end_frame(state.target);
}

}  // namespace gnomon
