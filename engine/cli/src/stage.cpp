#include "stage.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "gnomon/app/follow_node.hpp"
#include "gnomon/core/log.hpp"
#include "gnomon/scene/particles.hpp"

#include "files.hpp"
#include "staging.hpp"

namespace gnomon::cli {
namespace {

/// The very end of a loop shows the last pose rather than the first.
Seconds clip_time(const ClipState& start, Seconds elapsed) {
  const Seconds time = start.time + elapsed * start.speed;
  const Seconds length = start.clip->duration();
  if (!start.loop || length <= 0s) return std::clamp(time, Seconds(0), length);
  return time == length ? time : time - length * std::floor(time / length);
}

/// Whether each clip's pose follows from its own time. Otherwise only updates can move it on.
bool can_seek(const Animator& animator) {
  return !detail::AnimatorAccess::posing(animator).root_motion.bone &&
         std::ranges::none_of(animator.states(),
                              [](const ClipState& state) { return state.sync || state.fade_out; });
}

Document load_document(const std::filesystem::path& file, const PictureOptions& options) {
  if (is_artwork(file)) {
    throw Error(fmt::format("{}: this is artwork; draw it with 'gnomon raster', or with --overlay",
                            file.string()));
  }
  if (options.compress_textures && kind_of(file) == FileKind::scene) {
    warn("--compress-textures is for models; a scene file says itself what is compressed");
  }
  const std::filesystem::path& folder = options.confine_to;
  return kind_of(file) == FileKind::scene
             ? load_scene(file, {.confine_to = folder, .asset_root = options.asset_root})
             : document_of({load_model(
                   file, {.confine_to = folder, .compress_textures = options.compress_textures})});
}

/// For faults that show only once the file is staged or drawn.
template <class Action>
void blaming(const std::filesystem::path& file, const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", file.string(), error.what()));
  }
}

}  // namespace

Stage::Stage(const std::filesystem::path& file, const PictureOptions& options)
    : file_(file),
      size_(options.size.value_or(default_picture_size)),
      document_(load_document(file, options)) {
  choose_clip_and_camera(document_, options, file);
  document_.settings = with_options(document_.settings, options);
  document_.overlay.set_view({size_});
  add_overlays(document_.overlay, options);
  for (const Node node : document_.scene.nodes_with<Animator>()) {
    const auto& animator = node.get<Animator>();
    if (!can_seek(animator)) {
      stepped_.push_back(node);
      continue;
    }
    for (const ClipState& state : animator.states()) clips_.push_back({node, state});
  }
  for (const Player& player : players_in(document_.overlay)) {
    if (player.playing()) players_.push_back({player, player.frame(), player.returning()});
  }

  blaming(file, [&] {
    seek(Seconds(options.time));
    if (!document_.camera) document_.camera = add_framing_camera(document_.scene, size_);
  });
  if (kind_of(file) != FileKind::scene) add_sun_if_dark(document_.scene, document_.camera, options);
  apply_to_lights(document_.scene, options);
}

void Stage::seek(Seconds time) {
  Scene& scene = document_.scene;
  // For particles and shaders. Clips are posed anew after it, so that no rounding adds up in them.
  const Seconds before = scene.time();
  advance_to(scene, time);
  // Clips count from the start, but a saved scene's own time may be beyond `time` already.
  const Seconds missed = time - std::exchange(sought_, time) - (scene.time() - before);
  for (const Node node : stepped_) {
    if (node && missed > 0s) node.edit<Animator>([&](Animator& a) { a.advance(node, missed); });
  }
  for (ClipStart& clip : clips_) {
    if (!clip.node) continue;  // Spent particles may take their node with them.
    const ClipState& start = clip.state;
    const Seconds at = clip_time(start, time);
    const bool loop = start.loop && at < start.clip->duration();
    clip.node.edit<Animator>([&](Animator& animator) {
      animator.blend(start.clip->name, start.final_weight,
                     {.loop = loop, .speed = start.speed, .time = at, .layer = start.layer});
    });
  }
  scene.update(0s);

  for (const PlayerStart& start : players_) {
    start.player.play(start.player.marker(), start.player.play_options());
    start.player.seek(start.frame);
    if (start.returning) start.player.reverse();
  }
  document_.overlay.update(time);
}

bool Stage::depends_on_steps() const {
  return !stepped_.empty() || !document_.scene.nodes_with<Particles>().empty();
}

void Stage::update(Seconds delta) {
  document_.scene.update(delta);
  document_.overlay.update(delta);
}

void Stage::draw(Renderer& renderer, Target target) {
  blaming(file_, [&] {
    if (!document_.camera) throw Error("spent particles have removed the camera with their node");
    renderer.draw(document_.scene, document_.camera, target);
  });
  place_followers(document_.camera, document_.overlay);
  renderer.draw(document_.overlay.draw_list(), target);
}

}  // namespace gnomon::cli
