#include "stage.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "gnomon/io/model_file.hpp"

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

}  // namespace

Stage::Stage(const std::filesystem::path& file, const PictureOptions& options)
    : size_(options.size.value_or(default_picture_size)), settings_(with_options({}, options)) {
  if (is_artwork(file)) {
    throw Error(fmt::format("{}: this is artwork; draw it with 'gnomon raster', or with --overlay",
                            file.string()));
  }
  const Node model = load_model(file).instantiate(scene_.root(), file.stem().string());
  cast_shadows_from_all_lights(model);
  try {
    start_clip(model, options.clip);
    camera_ = find_camera(scene_, options.camera);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", file.string(), error.what()));
  }
  for (const Node node : scene_.nodes_with<Animator>()) {
    for (const ClipState& state : node.get<Animator>().playing()) clips_.push_back({node, state});
  }
  overlay_.set_view({size_});
  add_overlays(overlay_, options);
  for (const Player& player : players_in(overlay_)) {
    if (player.playing()) players_.push_back({player, player.frame()});
  }

  seek(Seconds(options.time));
  if (!camera_) camera_ = add_framing_camera(scene_, size_);
  add_sun_if_dark(scene_, camera_);
  apply_bias(scene_, options);
}

void Stage::seek(Seconds time) {
  for (ClipStart& clip : clips_) {
    const ClipState& start = clip.state;
    const Seconds at = clip_time(start, time);
    const bool loop = start.loop && at < start.clip->duration();
    clip.node.edit<Animator>([&](Animator& animator) {
      animator.blend(start.clip->name, start.final_weight,
                     {.loop = loop, .speed = start.speed, .time = at});
    });
  }
  scene_.update(0s);

  for (const PlayerStart& start : players_) {
    start.player.play(start.player.marker(), start.player.play_options());
    start.player.seek(start.frame);
  }
  overlay_.update(time);
}

void Stage::update(Seconds delta) {
  scene_.update(delta);
  overlay_.update(delta);
}

void Stage::draw(Renderer& renderer, Target target) {
  renderer.draw(scene_, camera_, target);
  renderer.draw(overlay_.draw_list(), target);
}

}  // namespace gnomon::cli
