#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "gnomon/scene/clip.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon::detail {

struct AnimatorAccess;

/// Ties clips to nodes, and mixes what they sample into one pose.
class Rig {
 public:
  /// Finds the clip's nodes below `top`, unless that is done, and returns the clip's duration.
  Seconds bind(Node top, const Clip& clip);
  /// Adds a bound clip's pose at `time` to the mix.
  void mix(const Clip& clip, Seconds time, float weight);
  /// Writes the mix to the nodes and starts a new one. What left the mix goes back to rest.
  void apply();
  /// Puts every node back at rest and lets go of it.
  void release();
  /// Whether `node` is the one that the clips were bound below.
  bool is_bound_below(Node node) const { return top_ == node; }

  /// One animated property of one node.
  struct Channel {
    Node node;
    Track::Property property = Track::Property::position;
    std::uint32_t first = 0;  ///< Its place among the rest values and the sums.
    std::uint32_t width = 0;
    float weight = 0;     ///< In the mix so far.
    bool driven = false;  ///< The node holds a mixed value, and not its own.
  };
  std::span<const Channel> channels() const { return channels_; }
  std::span<const float> rest_of(const Channel& channel) const {
    return std::span(rest_).subspan(channel.first, channel.width);
  }

 private:
  struct BoundTrack {
    std::uint32_t channel = no_index;
    std::uint32_t key = 0;  // Where the last sample fell.
  };
  struct BoundClip {
    std::uint64_t revision = 0;
    Seconds duration{0};
    std::vector<BoundTrack> tracks;
  };

  std::uint32_t channel_for(Node node, const Track& track);
  void remember_rest(const Channel& channel);
  void add_to_sum(Channel& channel, std::span<const float> value, float weight);

  Node top_;
  std::map<std::uint64_t, BoundClip> clips_;  // By id.
  std::vector<Channel> channels_;
  std::map<std::pair<std::uint32_t, Track::Property>, std::uint32_t> channel_by_node_;
  std::vector<float> rest_;
  std::vector<float> sums_;
  std::vector<float> sample_;  // Scratch.
};

}  // namespace gnomon::detail
