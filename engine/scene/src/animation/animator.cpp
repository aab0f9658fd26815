#include "gnomon/scene/animator.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "gnomon/core/internal/first_error.hpp"
#include "gnomon/core/internal/require.hpp"

#include "root_motion.hpp"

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

/// Over the next `delta`.
float mean_weight(const ClipState& state, Seconds delta) {
  if (delta <= 0s) return state.weight;
  ClipState after = state;
  continue_fade(after, delta);
  const double fading = std::min(state.fade_left / delta, 1.0);
  return static_cast<float>(after.weight + (state.weight - after.weight) * fading / 2);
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

void require_layer_and_fade_out(int layer, std::optional<Seconds> fade_out) {
  detail::require_between("a clip's layer", layer, 0, detail::last_animation_layer);
  detail::require_at_least("a clip's fade_out", fade_out.value_or(0s).count(), 0);
}

/// Whether two clips keep in step.
bool are_synced(const ClipState& a, const ClipState& b) {
  return a.sync && b.sync && a.layer == b.layer;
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
  for (Playing& each : playing_) {
    if (each.clip == *old) each.clip = clip;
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
  for (Playing& each : playing_) {
    if (each.layer == options.layer && each.clip->name != clip) start_fade(each, 0, options.fade);
  }
  std::erase_if(playing_, has_faded_out);
}

void Animator::blend(std::string_view clip, float weight, const ClipOptions& options) {
  const Clip& chosen = named(clip);
  detail::require_at_least("a clip's weight", weight, 0);
  detail::require_finite("ClipOptions.speed", options.speed);
  detail::require_finite("ClipOptions.time", options.time.value_or(0s).count());
  detail::require_at_least("ClipOptions.fade", options.fade.count(), 0);
  require_layer_and_fade_out(options.layer, options.fade_out);

  const Seconds duration = chosen->duration();
  const Seconds start = options.speed < 0 ? duration : 0s;
  const auto is_chosen = [&](const Playing& each) { return each.clip == chosen; };
  auto state = std::ranges::find_if(playing_, [&](const Playing& each) {
    return is_chosen(each) && each.layer == options.layer;
  });
  if (state == playing_.end()) {
    if (weight == 0) return;
    if (std::ranges::none_of(playing_, is_chosen)) rig_.unbind(chosen);
    state =
        playing_.insert(state, Playing{{.clip = chosen, .time = start, .layer = options.layer}});
  }
  const bool ended = !state->loop && options.speed != 0 && state->time == duration - start;
  const bool held = state->asked_last_frame && !options.loop && state->speed * options.speed > 0;
  const bool joins = !std::exchange(state->sync, options.sync) && options.sync;
  state->asked = true;
  if (options.time || (ended && weight > 0 && !held)) {
    state->time = within(options.time.value_or(start), duration, options.loop);
    state->just_started = true;
    keep_in_step(*state);
  } else if (joins) {
    const auto leader = std::ranges::find_if(playing_, [&](const Playing& each) {
      return &each != &*state && are_synced(each, *state) && each.clip->duration() > 0s;
    });
    if (leader != playing_.end()) keep_in_step(*leader);
  }
  state->speed = options.speed;
  state->loop = options.loop;
  state->fade_out = options.fade_out;
  start_fade(*state, weight, options.fade);
  std::erase_if(playing_, has_faded_out);
  posed_ = false;
}

void Animator::keep_in_step(const Playing& leader) {
  if (!leader.sync || leader.clip->duration() <= 0s) return;
  const double phase = leader.time / leader.clip->duration();
  for (Playing& each : playing_) {
    if (&each != &leader && are_synced(each, leader)) each.time = phase * each.clip->duration();
  }
}

void Animator::stop(Seconds fade, std::optional<int> layer) {
  detail::require_at_least("a clip's fade", fade.count(), 0);
  require_layer_and_fade_out(layer.value_or(0), {});
  for (Playing& each : playing_) {
    if (each.layer == layer.value_or(each.layer)) start_fade(each, 0, fade);
  }
  std::erase_if(playing_, has_faded_out);
  posed_ = false;
}

std::vector<ClipState> Animator::states() const { return {playing_.begin(), playing_.end()}; }

int Animator::add_cue(std::string_view clip, Seconds time, std::function<void(Node)> action) {
  if (!(time >= 0s)) throw Error("the time of a clip's callback must be at least 0");
  if (!action) throw Error("a clip's callback must not be empty");
  cues_.push_back({named(clip)->name, time, std::move(action), ++cues_added_});
  return cues_added_;
}

void Animator::remove_cue(int cue) {
  std::erase_if(cues_, [cue](const Cue& each) { return each.number == cue; });
}

/// Goes on with the fade, and starts the one that follows the clip's end.
void Animator::move_weight(Playing& playing, Seconds delta) {
  const bool held = playing.asked && playing.asked_last_frame;
  if (playing.fade_out && !playing.loop && !held && playing.pace != 0 && delta > 0s) {
    const Seconds left = (playing.pace < 0 ? playing.from : playing.duration - playing.from) /
                         std::abs(playing.pace);
    if (left <= delta) {
      continue_fade(playing, std::max(left, Seconds(0)));
      start_fade(playing, 0, *playing.fade_out);
      delta -= std::max(left, Seconds(0));
    }
  }
  continue_fade(playing, delta);
}

/// Clips in step all make the same number of laps in a second.
void Animator::set_paces() {
  for (Playing& each : playing_) {
    double speeds = 0;
    Seconds durations{0};
    for (const Playing& other : playing_) {
      if (!are_synced(each, other) || other.duration <= 0s) continue;
      speeds += other.speed * other.mean_weight;
      durations += other.duration * other.mean_weight;
    }
    each.pace = durations > 0s ? speeds * (each.duration / durations) : each.speed;
  }
}

/// Adds the cues that the clip passes to `due`, each with the time from now at which it does.
void Animator::move_on(Playing& playing, Seconds delta, std::vector<Cue>& due) const {
  playing.from = playing.to = playing.time;
  const Seconds duration = playing.duration;
  const Seconds way = delta * std::abs(playing.pace);
  if (way == 0s) return;
  // Counted from where a lap begins, so that both directions are alike.
  const auto along = [&](Seconds time) { return playing.pace < 0 ? duration - time : time; };
  const Seconds from = along(playing.time);
  const bool laps = playing.loop && duration > 0s;

  // Lap by lap, so that the end of one comes before the start of the next.
  for (int lap = 0; lap < (laps ? max_cue_laps : 1) && lap * duration <= from + way; ++lap) {
    for (const Cue& cue : cues_) {
      if (playing.final_weight == 0 || cue.clip != playing.clip->name) continue;
      const Seconds at = along(std::min(cue.time, duration)) + lap * duration;
      if (at <= from + way && (at > from || (at == from && playing.just_started))) {
        due.push_back({{}, (at - from) / std::abs(playing.pace), cue.action});
      }
    }
  }
  playing.time = along(within(from + way, duration, laps));
  playing.to = laps ? along(from + way) : playing.time;
  playing.just_started = false;
}

void Animator::advance(Node node, Seconds delta) {
  if (!std::exchange(bones_checked_, true)) check_bones(node);
  rig_.attach(node);
  for (Playing& each : playing_) {
    each.duration = rig_.bind(each.clip);
    each.mean_weight = mean_weight(each, delta);
  }
  set_paces();
  std::vector<Cue> due;
  for (Playing& each : playing_) {
    const float weight = each.weight;
    move_on(each, delta, due);
    move_weight(each, delta);
    if (delta > 0s) each.asked_last_frame = std::exchange(each.asked, false);
    const std::uint64_t revision = std::exchange(each.revision, each.clip.revision());
    if (each.time != each.from || each.weight != weight || each.revision != revision)
      posed_ = false;
  }
  const detail::RootSpace root(node, posing_.root_motion);
  move_root(node, root);
  // A target stays where it is in the world, also when the node moves.
  if (!std::exchange(posed_, true) || !posing_.looks.empty() || !posing_.reaches.empty()) {
    std::erase_if(playing_, has_faded_out);
    pose(node, root);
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
  std::erase_if(animator.playing_, [&](const ClipState& each) { return each.clip == clip; });
  animator.posed_ = false;
}

void AnimatorAccess::resume(Animator& animator, const ClipState& state) {
  require_at_least("a clip's final weight", state.final_weight, 0);
  require_at_least("a clip's fade", state.fade_left.count(), 0);
  require_at_least("a clip's weight", state.weight, 0);
  require_finite("a clip's speed", state.speed);
  require_finite("a clip's time", state.time.count());
  require_layer_and_fade_out(state.layer, state.fade_out);
  animator.add(state.clip);
  std::erase_if(animator.playing_, [&](const ClipState& each) {
    return each.clip == state.clip && each.layer == state.layer;
  });
  Animator::Playing& playing = animator.playing_.emplace_back(Animator::Playing{state});
  playing.time = within(state.time, state.clip->duration(), state.loop);
  playing.just_started = state.time == 0s;
  animator.posed_ = false;
}

}  // namespace detail
}  // namespace gnomon
