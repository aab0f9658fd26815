#include "gnomon/scene/detail/rig.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/internal/require.hpp"
#include "gnomon/core/log.hpp"
#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/internal/graph.hpp"
#include "gnomon/scene/lookup.hpp"

#include "root_motion.hpp"
#include "sampling.hpp"
#include "track_properties.hpp"

namespace gnomon::detail {
namespace {

using Property = Track::Property;

/// The node of each track, by path. One walk serves them all: a search for each would take long
/// among thousands of siblings.
std::unordered_map<std::string_view, Node> find_track_nodes(Node top, const ClipData& clip) {
  std::unordered_map<std::string_view, Node> found{{"", top}};
  for (const Track& track : clip.tracks) {
    std::string_view path = track.node;
    while (found.try_emplace(path).second) path = path.substr(0, path.rfind('/'));
  }
  Graph& graph = Graph::of(top);
  std::vector<std::pair<std::uint32_t, std::string>> pending{{Graph::index_of(top), ""}};
  std::string path;
  while (!pending.empty()) {
    const auto [parent, prefix] = std::move(pending.back());
    pending.pop_back();
    for (auto child = graph.first_child(parent); child != no_index;
         child = graph.next_sibling(child)) {
      const auto wanted = found.find(path.assign(prefix).append(graph.name(child)));
      if (wanted == found.end()) continue;
      if (!wanted->second) wanted->second = graph.handle(child);
      pending.emplace_back(child, path + '/');
    }
  }
  return found;
}

/// How many steps at the end of `path` name the node and its ancestors. An exact name counts more.
int matching_steps(Node node, Node top, std::string_view path) {
  int steps = 0;
  for (; node != top && !path.empty(); node = node.parent()) {
    const std::size_t start = path.rfind('/') + 1;
    if (bone_name(path) != bone_name(node.name())) break;
    steps += path.substr(start) == node.name() ? 3 : 2;
    path = path.substr(0, start == 0 ? 0 : start - 1);
  }
  return steps;
}

/// Gives each track whose path leads nowhere the node of the same name, if one fits best.
void find_by_bone_name(Node top, const ClipData& clip,
                       std::unordered_map<std::string_view, Node>& nodes) {
  constexpr std::size_t most_namesakes = 256;
  if (std::ranges::all_of(clip.tracks, [&](const Track& t) { return !!nodes.at(t.node); })) return;
  std::unordered_set<std::uint32_t> taken{Graph::index_of(top)};
  for (const Track& track : clip.tracks) {
    if (const Node node = nodes.at(track.node)) taken.insert(Graph::index_of(node));
  }
  std::unordered_map<std::string, std::vector<Node>> by_name;
  Graph& graph = Graph::of(top);
  graph.walk(Graph::index_of(top), [&](std::uint32_t index) {
    if (!taken.contains(index)) {
      by_name[std::string(bone_name(graph.name(index)))].push_back(graph.handle(index));
    }
    return true;
  });
  for (const Track& track : clip.tracks) {
    Node& found = nodes.at(track.node);
    const std::vector<Node>& namesakes = by_name[std::string(bone_name(track.node))];
    if (found || namesakes.size() > most_namesakes) continue;
    int best = 0;
    for (const Node node : namesakes) {
      const int steps = matching_steps(node, top, track.node);
      if (steps >= best) found = steps > best ? node : Node();
      best = std::max(best, steps);
    }
  }
}

void write_channel(Node node, Property property, std::span<const double> value,
                   std::map<std::uint32_t, std::uint64_t>& own_materials) {
  // Curves may overshoot what a float holds.
  if (!std::ranges::all_of(value, [](double v) { return std::abs(v) <= largest_finite; })) return;
  if (property > Property::morph_weights) {
    return write_component(node, property, value, own_materials[Graph::index_of(node)]);
  }
  if (property == Property::morph_weights) {
    const Morph* morph = node.try_get<Morph>();
    const auto same = [](float weight, double number) {
      return weight == static_cast<float>(number);
    };
    if (morph != nullptr && std::ranges::equal(morph->weights, value, same)) return;
    node.set(Morph{{value.begin(), value.end()}});
    return;
  }
  Graph& graph = Graph::of(node);
  Transform transform = graph.local(Graph::index_of(node));
  set_property(transform, property, value);
  graph.set_local(Graph::index_of(node), transform);
}

void read_channel(const Rig::Channel& channel, double* numbers) {
  const Transform& own = channel.node.get<Transform>();
  switch (channel.property) {
    case Property::position: std::copy_n(&own.position.x, 3, numbers); break;
    case Property::scale: std::copy_n(&own.scale.x, 3, numbers); break;
    case Property::rotation:
      std::ranges::copy(std::array{own.rotation.x, own.rotation.y, own.rotation.z, own.rotation.w},
                        numbers);
      break;
    case Property::morph_weights:
      std::fill_n(numbers, channel.width, 0);
      if (const Morph* morph = channel.node.try_get<Morph>()) {
        std::copy_n(morph->weights.begin(),
                    std::min<std::size_t>(channel.width, morph->weights.size()), numbers);
      }
      break;
    default: read_component(channel.node, channel.property, {numbers, channel.width});
  }
}

/// Gives `pose` a share of the change from `first` to `now`.
void add_change(Property property, std::span<const double> first, std::span<const double> now,
                double weight, std::span<double> pose) {
  if (property == Property::rotation) {
    const glm::dquat change = glm::conjugate(rotation_in(first)) * rotation_in(now);
    return store(rotation_in(pose) * glm::slerp(glm::dquat(1, 0, 0, 0), change, weight), pose);
  }
  for (std::size_t i = 0; i < now.size(); ++i) {
    // A scale changes by a factor.
    const double unit = property == Property::scale && first[i] != 0 ? pose[i] / first[i] : 1;
    pose[i] += weight * (now[i] - first[i]) * unit;
  }
}

}  // namespace

bool covers(const AnimationLayer& layer, Node node) {
  return layer.mask.empty() ||
         std::ranges::any_of(layer.mask, [&](Node top) { return is_within(node, top); });
}

void write_property(Node node, Property property, std::span<const double> value) {
  if (property != Property::morph_weights) {
    const auto width = static_cast<double>(width_of(property));
    require_between("the count of its numbers", static_cast<double>(value.size()), width, width);
  }
  std::map<std::uint32_t, std::uint64_t> own_materials;
  write_channel(node, property, value, own_materials);
}

void set_property(Transform& transform, Property property, std::span<const double> value) {
  if (property == Property::position) transform.position = {value[0], value[1], value[2]};
  if (property == Property::scale) transform.scale = DVec3(value[0], value[1], value[2]);
  if (property == Property::rotation) {
    const Quat turn(rotation_in(value));
    const float length = glm::length(turn);
    // As in Node::set, a rotation of unit length keeps its bits.
    if (length > 0) transform.rotation = std::abs(length - 1) > 1e-6F ? turn / length : turn;
  }
}

void Rig::attach(Node top) {
  if (top == top_) return;
  *this = Rig();
  top_ = top;
}

Seconds Rig::bind(const Clip& clip) {
  BoundClip& bound = clips_[clip.id()];
  if (bound.revision == clip.revision()) return bound.duration;

  bound.revision = clip.revision();
  bound.duration = clip->duration();
  bound.tracks.clear();
  auto nodes = find_track_nodes(top_, *clip);
  find_by_bone_name(top_, *clip, nodes);
  for (const Track& track : clip->tracks) {
    const Node node = nodes.at(track.node);
    const auto width = static_cast<std::uint32_t>(value_width(track));
    bound.tracks.push_back({node ? channel_for(node, track.property, width) : no_index});
    if (!node && !std::exchange(bound.warned, true)) {
      warn(fmt::format("clip \"{}\": there is no node \"{}\" below \"{}\"", clip->name, track.node,
                       top_.path()));
    }
  }
  return bound.duration;
}

void Rig::unbind(const Clip& clip) {
  if (const auto bound = clips_.find(clip.id()); bound != clips_.end()) bound->second.revision = 0;
}

const Track* Rig::track_for(const Clip& clip, Node node, Property property) const {
  const auto channel = channel_by_node_.find({Graph::index_of(node), property});
  if (channel == channel_by_node_.end() || channels_[channel->second].node != node) return nullptr;
  const std::vector<BoundTrack>& tracks = clips_.at(clip.id()).tracks;
  const auto bound = std::ranges::find(tracks, channel->second, &BoundTrack::channel);
  return bound == tracks.end() ? nullptr : &clip->tracks[bound - tracks.begin()];
}

std::uint32_t Rig::channel_for(Node node, Property property, std::uint32_t width) {
  const std::uint32_t index =
      channel_by_node_.try_emplace({Graph::index_of(node), property}, channels_.size())
          .first->second;
  if (index == channels_.size()) channels_.emplace_back();
  Channel& channel = channels_[index];
  if (channel.node != node) channel = {node, property, channel.first, channel.width};

  if (const Morph* morph = property == Property::morph_weights ? node.try_get<Morph>() : nullptr) {
    width = std::max<std::uint32_t>(width, morph->weights.size());
  }
  if (width > channel.width) {
    const auto first = static_cast<std::uint32_t>(rest_.size());
    rest_.resize(first + width);
    sums_.resize(first + width);
    shown_.resize(first + width);
    std::copy_n(rest_.begin() + channel.first, channel.width, rest_.begin() + first);
    channel.first = first;
    channel.width = width;
  }
  return index;
}

std::vector<double> Rig::overwritten(const Channel& channel) const {
  std::vector<double> now(channel.width);
  read_channel(channel, now.data());
  std::vector<double> shown(&shown_[channel.first], &shown_[channel.first] + channel.width);
  if (channel.property == Property::visible) shown[0] = shown[0] >= 0.5 ? 1 : 0;
  if (channel.property == Property::rotation) {
    const double length =
        std::sqrt(std::inner_product(shown.begin(), shown.end(), shown.begin(), 0.0));
    for (double& number : shown) number /= length;
  }
  // All but positions are rounded to floats when they are written.
  const double tolerance = channel.property == Property::position ? 0 : 2e-6;
  const auto same = [&](double a, double b) {
    return std::abs(a - b) <= tolerance * std::max(std::abs(a), 1.0);
  };
  return std::ranges::equal(now, shown, same) ? std::vector<double>() : now;
}

void Rig::add_to_sum(Channel& channel, std::span<const double> value, float weight) {
  double* sum = &sums_[channel.first];
  // A quaternion and its negative are one rotation: add whichever lies nearer.
  const bool opposed = channel.property == Property::rotation &&
                       std::inner_product(value.begin(), value.end(), sum, 0.0) < 0;
  for (std::size_t i = 0; i < value.size(); ++i) sum[i] += (opposed ? -weight : weight) * value[i];
  channel.weight += weight;
}

std::span<double> Rig::mixed_value(Channel& channel) {
  const std::span value = std::span(shown_).subspan(channel.first, channel.width);
  if (!std::exchange(channel.mixed, true)) {
    if (!channel.driven && channel.node) read_channel(channel, &rest_[channel.first]);
    std::ranges::copy(rest_of(channel), value.begin());
  }
  return value;
}

void Rig::mix(const Clip& clip, Seconds time, float weight, const AnimationLayer& layer,
              const RootSpace& root) {
  if (weight == 0) return;
  std::vector<BoundTrack>& tracks = clips_.at(clip.id()).tracks;
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    if (tracks[i].channel == no_index) continue;
    const Track& track = clip->tracks[i];
    Channel& channel = channels_[tracks[i].channel];
    if (!covers(layer, channel.node)) continue;
    const bool weights = channel.property == Property::morph_weights;
    sample_.resize(weights ? value_width(track) : channel.width);
    sample(track, time.count(), tracks[i].key, sample_);
    if (layer.additive) {
      first_sample_.resize(sample_.size());
      std::uint32_t key = 0;
      sample(track, 0, key, first_sample_);
      add_change(channel.property, first_sample_, sample_, weight, mixed_value(channel));
    } else {
      if (channel.node == root.bone()) root.pin(track, sample_);
      add_to_sum(channel, sample_, weight);
    }
  }
}

void Rig::end_layer() {
  for (Channel& channel : channels_) {
    if (channel.weight == 0) continue;
    const std::span value = mixed_value(channel);
    if (channel.weight < 1) add_to_sum(channel, value, 1 - channel.weight);
    for (std::size_t i = 0; i < value.size(); ++i) {
      value[i] = std::exchange(sums_[channel.first + i], 0) / channel.weight;
    }
    if (channel.property == Property::rotation) store(glm::normalize(rotation_in(value)), value);
    channel.weight = 0;
  }
}

void Rig::hold_rotation(Node node) {
  mixed_value(channels_[channel_for(node, Property::rotation, 4)]);
}

void Rig::apply() {
  for (Channel& channel : channels_) {
    const bool mixed = channel.mixed;
    if (!mixed && !channel.driven) continue;
    if (channel.node) {
      write_channel(channel.node, channel.property, mixed_value(channel), own_materials_);
    }
    channel.mixed = false;
    channel.driven = mixed && channel.node;
  }
}

void Rig::turn(Node node, Quat rotation) {
  if (!std::isnormal(glm::length(rotation))) return;
  const Channel& channel = channels_[channel_for(node, Property::rotation, 4)];
  const std::span value = std::span(shown_).subspan(channel.first, channel.width);
  store(glm::dquat(rotation), value);
  write_channel(node, Property::rotation, value, own_materials_);
}

Quat Rig::rest_rotation(Node node) const {
  const auto found = channel_by_node_.find({Graph::index_of(node), Property::rotation});
  const Channel* channel = found == channel_by_node_.end() ? nullptr : &channels_[found->second];
  return channel != nullptr && channel->node == node && channel->driven
             ? Quat(rotation_in(rest_of(*channel)))
             : node.get<Transform>().rotation;
}

}  // namespace gnomon::detail
