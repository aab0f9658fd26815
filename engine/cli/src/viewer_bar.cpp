#include "viewer_bar.hpp"

#include <algorithm>
#include <cfloat>

#include <imgui.h>

#include "gnomon/scene/animator.hpp"
#include "gnomon/scene/camera.hpp"

#include "scalars.hpp"
#include "staging.hpp"

namespace gnomon::cli {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                          ImGuiWindowFlags_AlwaysAutoResize |
                                          ImGuiWindowFlags_NoFocusOnAppearing;

/// Left of the panel.
float free_width() { return std::max(ImGui::GetIO().DisplaySize.x - 374, 320.0F); }

void begin_message() {
  ImGui::SetNextWindowPos({free_width() / 2, ImGui::GetIO().DisplaySize.y / 2}, 0, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(free_width(), 440.0F), 0});
  ImGui::Begin("Message", nullptr, fixed_window);
}

/// Returns the name that the user picked, if any.
std::optional<std::size_t> pick(const std::string& current, const std::vector<std::string>& names) {
  std::optional<std::size_t> picked;
  ImGui::SetNextItemWidth(170);
  if (!ImGui::BeginCombo("##pick", current.c_str())) return picked;
  for (std::size_t i = 0; i < names.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    const float left = ImGui::GetCursorPosX();
    if (ImGui::Selectable("##name", names[i] == current)) picked = i;
    ImGui::SameLine(left);
    ImGui::TextUnformatted(names[i].c_str());
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return picked;
}

/// A play button and a slider. Scrubbing pauses. Returns whether either was used.
bool transport(bool& playing, float& place, float first, float last, const char* format) {
  ImGui::SameLine();
  const bool toggled = ImGui::Button(playing ? "Pause###play" : "Play###play", {58, 0});
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool scrubbed =
      ImGui::SliderFloat("##place", &place, first, last, format, ImGuiSliderFlags_AlwaysClamp);
  playing = !scrubbed && playing != toggled;
  return toggled || scrubbed;
}

void clip_row(Node node) {
  const auto& animator = node.get<Animator>();
  if (animator.clips().empty()) return;
  const std::vector<ClipState> states = animator.states();
  const ClipState now = states.empty() ? ClipState{animator.clips().front(), 0s, 0} : states.back();
  std::vector<std::string> names(animator.clips().size());
  std::ranges::transform(animator.clips(), names.begin(), [](const Clip& c) { return c->name; });

  const std::optional<std::size_t> picked = pick(now.clip->name, names);
  bool playing = now.speed != 0;
  auto time = static_cast<float>(now.time.count());
  const bool moved = transport(playing, time, 0, now.clip->duration().count(), "%.2f s");
  if (picked) {
    node.edit<Animator>(
        [&](Animator& a) { a.play(names[*picked], {.loop = true, .fade = 200ms}); });
  } else if (moved) {
    const ClipOptions options{
        .loop = playing, .speed = playing ? 1.0 : 0.0, .time = Seconds(time), .layer = now.layer};
    node.edit<Animator>([&](Animator& a) { a.play(now.clip->name, options); });
  }
}

void playhead(const Player& player, double now, double last_frame) {
  bool playing = player.playing();
  auto frame = static_cast<float>(now);
  if (!transport(playing, frame, 0, last_frame, "frame %.1f")) return;
  player.seek(frame);
  playing ? player.resume() : player.pause();
}

void player_row(const Player& player, const Svg& svg) {
  const double end = svg.duration().count() * Svg::frame_rate;
  const double period = svg.period().count() * Svg::frame_rate;
  const double over = player.frame() - end;
  playhead(player, period > 0 && over > 0 ? end - period + std::fmod(over, period) : player.frame(),
           end);
}

void player_row(const Player& player, const Lottie& lottie) {
  std::vector<std::string> names{"whole animation"};
  for (const LottieMarker& marker : lottie.markers()) names.push_back(marker.name);
  const std::string& marker = player.marker();
  if (const auto picked = pick(marker.empty() ? names[0] : marker, names)) {
    player.play(*picked == 0 ? "" : names[*picked], {.loop = true});
  }

  playhead(player, player.frame(), lottie.last_frame());
}

void scalars_row(const Scene& scene) {
  std::vector<std::string> names = scalar_names(scene);
  if (names.empty()) return;
  names.insert(names.begin(), "own colours");
  const std::string shown = shown_scalars(scene);
  ImGui::PushID("scalars");
  if (const auto picked = pick(shown.empty() ? names[0] : shown, names))
    show_scalars(scene, *picked == 0 ? "" : names[*picked]);
  ImGui::PopID();
  ImGui::SameLine();
  ImGui::TextDisabled("Colour by");
}

void camera_row(const Scene& scene, ViewerCamera& camera, const std::function<void()>& show_all) {
  const std::vector<Node> cameras = scene.nodes_with<Camera>();
  if (cameras.size() > 1) {
    std::vector<std::string> names(cameras.size());
    std::ranges::transform(cameras, names.begin(), &Node::name);
    if (const auto picked = pick(camera.node().name(), names))
      camera.look_through(cameras[*picked]);
    ImGui::SameLine();
  }
  if (ImGui::Button("Show all (F)")) show_all();
  ImGui::SameLine();
  bool flying = camera.flying();
  if (ImGui::Checkbox("Fly", &flying)) camera.set_flying(flying);
  ImGui::SameLine(0, 14);
  ImGui::TextDisabled("%s", flying ? "W A S D, Q E: move.  Drag: look.  Wheel: speed.  F1: hide."
                                   : "Drag: turn.  Right drag: pan.  Wheel: zoom.  F1: hide.");
}

}  // namespace

void show_bar(const Document& document, ViewerCamera* camera,
              const std::function<void()>& show_all) {
  constexpr std::size_t most_rows = 3;  // Of each kind.
  std::vector<Node> animated = document.scene.nodes_with<Animator>();
  std::vector<Player> players = players_in(document.overlay);
  animated.resize(std::min(animated.size(), most_rows));
  players.resize(std::min(players.size(), most_rows));
  if (camera == nullptr && players.empty()) return;

  ImGui::SetNextWindowPos({8, ImGui::GetIO().DisplaySize.y - 8}, 0, {0, 1});
  ImGui::SetNextWindowSize({free_width(), 0});
  ImGui::Begin("Viewer", nullptr, fixed_window);
  int row = 0;
  for (const Node node : animated) {
    ImGui::PushID(++row);
    clip_row(node);
    ImGui::PopID();
  }
  for (const Player& player : players) {
    const ItemContent content = player.content();
    ImGui::PushID(++row);
    if (const auto* lottie = std::get_if<Lottie>(&content)) player_row(player, *lottie);
    if (const auto* svg = std::get_if<Svg>(&content)) player_row(player, *svg);
    ImGui::PopID();
  }
  scalars_row(document.scene);
  if (camera != nullptr) camera_row(document.scene, *camera, show_all);
  ImGui::End();
}

bool show_progress(const std::string& name, float share) {
  begin_message();
  ImGui::TextWrapped("Loading %s", name.c_str());
  ImGui::ProgressBar(share, {-70, 0}, "");
  ImGui::SameLine();
  const bool cancelled = ImGui::Button("Cancel");
  ImGui::End();
  return !cancelled;
}

bool show_problem(const std::string& message) {
  begin_message();
  ImGui::TextWrapped("%s", message.c_str());
  const bool closed = ImGui::Button("Close");
  ImGui::End();
  return !closed;
}

void show_welcome() {
  begin_message();
  ImGui::TextWrapped(
      "Drop a model, a scene file, Lottie or SVG artwork, or an .hdr panorama here.");
  ImGui::End();
}

}  // namespace gnomon::cli
