// In a file, hiding a node hides all below it. In a scene, each Model and Light has its own switch.

#include <algorithm>

#include "import.hpp"

namespace gnomon::io {
namespace {

std::uint32_t above(const Blueprint::Part& part) {
  return part.hides_with_parent ? part.parent : no_index;
}

bool shows_at(const Track& track, float time) {
  const auto after = std::upper_bound(track.times.begin() + 1, track.times.end(), time);
  return track.values[after - track.times.begin() - 1] > 0;
}

}  // namespace

void Import::add_visibility_tracks(const std::map<std::uint32_t, Track>& by_part,
                                   std::vector<Track>& tracks) {
  if (by_part.empty()) return;
  for (const auto& [part, track] : by_part) ClipData{"visibility", {track}}.validate();
  const std::vector<Blueprint::Part>& parts = blueprint_.parts;
  charge_steps(parts.size());  // Each clip repeats the walk.
  // By part: whether no still node hides it, and the nearest animated one at or above it.
  std::vector<std::pair<bool, std::uint32_t>> states(parts.size(), {true, no_index});
  for (std::uint32_t i = 0; i < parts.size(); ++i) {
    if (above(parts[i]) != no_index) states[i] = states[parts[i].parent];
    if (by_part.contains(i)) {
      states[i].second = i;
    } else if (!parts[i].visible) {
      states[i].first = false;
    }
    const bool shows_something = parts[i].mesh != no_index || parts[i].light != no_index;
    if (!states[i].first || states[i].second == no_index || !shows_something) continue;

    Track all{path_of(i), Track::Property::visible, Track::Interpolation::step};
    std::vector<const Track*> switches;
    for (std::uint32_t at = states[i].second; at != no_index;) {
      const Track& track = *switches.emplace_back(&by_part.at(at));
      all.times.insert(all.times.end(), track.times.begin(), track.times.end());
      charge(all.times.size() * 2 * sizeof(float));
      at = above(parts[at]) == no_index ? no_index : states[parts[at].parent].second;
    }
    std::ranges::sort(all.times);
    for (const float time : all.times) {
      const auto shows = [&](const Track* track) { return shows_at(*track, time); };
      all.values.push_back(std::ranges::all_of(switches, shows) ? 1 : 0);
    }
    tracks.push_back(std::move(all));
  }
}

void Import::hand_down_visibility() {
  std::vector<std::uint32_t> hidden_lights(blueprint_.lights.size(), no_index);
  for (Blueprint::Part& part : blueprint_.parts) {
    if (above(part) != no_index && !blueprint_.parts[part.parent].visible) part.visible = false;
    if (part.visible || part.light == no_index) continue;
    std::uint32_t& hidden = hidden_lights[part.light];
    if (hidden == no_index) {
      hidden = blueprint_.lights.size();
      blueprint_.lights.push_back(Light(blueprint_.lights[part.light]));
      blueprint_.lights.back().active = false;
    }
    part.light = hidden;
  }
}

}  // namespace gnomon::io
