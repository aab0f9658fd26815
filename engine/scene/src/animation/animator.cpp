#include "gnomon/scene/animator.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "gnomon/core/internal/first_error.hpp"
#include "gnomon/core/internal/require.hpp"

namespace gnomon {
namespace {

/// One long step may span many laps of a short clip. A cue fires for at most this many.
constexpr int max_cue_laps = 64;

void start_fade(ClipState& state, float weight, Seconds fade) {
  // Asking again for the same weight does not draw the fade out.
  state.fade_left =
      state.final_weight == weight && state.fade_left > 0s ? std::min(fade, state.fade_left) : fade;
  state.final_weight = weight;
  if (state.fade_left == 0s) state.weight = weight;
}

void continue_fade(ClipState& state, Seconds delta) {
  if (delta >= state.fade_left) {
    state.weight = state.final_weight;
    state.fade_left = 0s;
  } else {
    state.weight +=
        static_cast<float>((state.final_weight - state.weight) * (delta / state.fade_left));
    state.fade_left -= delta;
  }
}

bool has_faded_out(const ClipState& state) { return state.weight == 0 && state.final_weight == 0; }

/// `time` brought within the clip. Both ends are kept as they are, so that either can be shown.
Seconds within(Seconds time, Seconds duration, bool loop) {
  if (!loop || duration == 0s || (time >= 0s && time <= duration)) {
    return std::clamp(time, Seconds(0), duration);
  }
  const Seconds rest(std::fmod(time.count(), duration.count()));
  return rest < 0s ? rest + duration : rest;
}

}  // namespace

Animator::Animator(const std::vector<Clip>& clips) {
  std::set<std::string> names;  // A file may have very many, and `add` searches them one by one.
  for (const Clip& clip : clips)
    names.insert(clip->name).second ? clips_.push_back(clip) : add(clip);
}

void Animator::add(const Clip& clip, std::string name) {
  add(Clip(ClipData{std::move(name), clip->tracks}));
}

void Animator::add(Clip clip) {
  const std::string& name = clip->name;
  const auto old = std::ranges::find(
      clips_, name, [](const Clip& c) -> auto& { return c->name; });
  if (old == clips_.end()) {
    clips_.push_back(std::move(clip));
    return;
  }
  for (Layer& layer : layers_) {
    if (layer.clip == *old) layer.clip = clip;
  }
  *old = std::move(clip);
  posed_ = false;
}

const Clip& Animator::named(std::string_view name) const {
  for (const Clip& clip : clips_) {
    if (clip->name == name) return clip;
  }
  std::string names;
  for (const Clip& clip : clips_)
    names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", clip->name);
  throw Error(fmt::format("there is no clip \"{}\"; {}", name,
                          names.empty() ? "there are no clips" : "the clips are " + names));
}

void Animator::play(std::string_view clip, const ClipOptions& options) {
  blend(clip, 1, options);
  for (Layer& layer : layers_) {
    if (layer.clip->name != clip) start_fade(layer, 0, options.fade);
  }
  std::erase_if(layers_, has_faded_out);
}

void Animator::blend(std::string_view clip, float weight, const ClipOptions& options) {
  const Clip& chosen = named(clip);
  detail::require_at_least("a clip's weight", weight, 0);
  detail::require_finite("ClipOptions.speed", options.speed);
  detail::require_finite("ClipOptions.time", options.time.value_or(0s).count());
  detail::require_at_least("ClipOptions.fade", options.fade.count(), 0);

  const Seconds duration = chosen->duration();
  const Seconds start = options.speed < 0 ? duration : 0s;
  auto layer = std::ranges::find(layers_, chosen, &Layer::clip);
  if (layer == layers_.end()) {
    layer = layers_.insert(layer, Layer{{.clip = chosen, .time = start}});
    rig_.unbind(chosen);
  }
  const bool ended = !layer->loop && options.speed != 0 && layer->time == duration - start;
  const bool held = layer->asked_last_frame && !options.loop && layer->speed * options.speed > 0;
  layer->asked = true;
  if (options.time || (ended && weight > 0 && !held)) {
    layer->time = within(options.time.value_or(start), duration, options.loop);
    layer->just_started = true;
  }
  layer->speed = options.speed;
  layer->loop = options.loop;
  start_fade(*layer, weight, options.fade);
  std::erase_if(layers_, has_faded_out);
  posed_ = false;
}

void Animator::stop(Seconds fade) {
  detail::require_at_least("a clip's fade", fade.count(), 0);
  for (Layer& layer : layers_) start_fade(layer, 0, fade);
  std::erase_if(layers_, has_faded_out);
  posed_ = false;
}

std::vector<ClipState> Animator::states() const { return {layers_.begin(), layers_.end()}; }

int Animator::add_cue(std::string_view clip, Seconds time, std::function<void(Node)> action) {
  if (!(time >= 0s)) throw Error("the time of a clip's callback must be at least 0");
  if (!action) throw Error("a clip's callback must not be empty");
  cues_.push_back({named(clip)->name, time, std::move(action), ++cues_added_});
  return cues_added_;
}

void Animator::remove_cue(int cue) {
  std::erase_if(cues_, [cue](const Cue& each) { return each.number == cue; });
}

/// Adds the cues that the layer passes to `due`, each with the time from now at which it does.
void Animator::move_on(Layer& layer, Seconds duration, Seconds delta, std::vector<Cue>& due) const {
  const Seconds way = delta * std::abs(layer.speed);
  if (way == 0s) return;
  // Counted from where a lap begins, so that both directions are alike.
  const auto along = [&](Seconds time) { return layer.speed < 0 ? duration - time : time; };
  const Seconds from = along(layer.time);
  const bool laps = layer.loop && duration > 0s;

  // Lap by lap, so that the end of one comes before the start of the next.
  for (int lap = 0; lap < (laps ? max_cue_laps : 1) && lap * duration <= from + way; ++lap) {
    for (const Cue& cue : cues_) {
      if (layer.final_weight == 0 || cue.clip != layer.clip->name) continue;
      const Seconds at = along(std::min(cue.time, duration)) + lap * duration;
      if (at <= from + way && (at > from || (at == from && layer.just_started))) {
        due.push_back({{}, (at - from) / std::abs(layer.speed), cue.action});
      }
    }
  }
  layer.time = along(within(from + way, duration, laps));
  layer.just_started = false;
}

void Animator::advance(Node node, Seconds delta) {
  std::vector<Cue> due;
  for (Layer& layer : layers_) {
    const Seconds time = layer.time;
    const float weight = layer.weight;
    move_on(layer, rig_.bind(node, layer.clip), delta, due);
    continue_fade(layer, delta);
    if (delta > 0s) layer.asked_last_frame = std::exchange(layer.asked, false);
    const std::uint64_t revision = std::exchange(layer.revision, layer.clip.revision());
    if (layer.time != time || layer.weight != weight || layer.revision != revision) posed_ = false;
  }
  if (!std::exchange(posed_, true)) {
    std::erase_if(layers_, has_faded_out);
    for (const Layer& layer : layers_) rig_.mix(layer.clip, layer.time, layer.weight);
    rig_.apply();
  }

  // An action may replace this Animator, so no member is touched from here on.
  std::ranges::stable_sort(due, {}, &Cue::time);
  detail::FirstError errors;
  for (const Cue& cue : due) {
    if (node) errors.attempt([&] { cue.action(node); });
  }
  errors.rethrow();
}

namespace detail {

void AnimatorAccess::let_go(Animator& animator) {
  animator.rig_.apply();
  animator.rig_ = Rig();
  animator.posed_ = false;
}

void AnimatorAccess::remove(Animator& animator, const Clip& clip) {
  std::erase(animator.clips_, clip);
  std::erase_if(animator.layers_, [&](const ClipState& layer) { return layer.clip == clip; });
  animator.posed_ = false;
}

void AnimatorAccess::resume(Animator& animator, const ClipState& state) {
  require_at_least("a clip's final weight", state.final_weight, 0);
  require_at_least("a clip's fade", state.fade_left.count(), 0);
  require_at_least("a clip's weight", state.weight, 0);
  require_finite("a clip's speed", state.speed);
  require_finite("a clip's time", state.time.count());
  animator.add(state.clip);
  std::erase_if(animator.layers_, [&](const ClipState& layer) { return layer.clip == state.clip; });
  Animator::Layer& layer = animator.layers_.emplace_back(Animator::Layer{state});
  layer.time = within(state.time, state.clip->duration(), state.loop);
  layer.just_started = state.time == 0s;
  animator.posed_ = false;
}

}  // namespace detail
}  // namespace gnomon
