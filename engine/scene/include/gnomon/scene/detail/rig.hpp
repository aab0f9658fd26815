#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "gnomon/scene/clip.hpp"
#include "gnomon/scene/posing.hpp"

namespace gnomon::detail {

class RootSpace;

/// Ties clips to nodes, and mixes what they sample into one pose.
class Rig {
 public:
  /// Starts afresh if `top` is new, as when the Animator was copied from another node.
  void attach(Node top);
  /// Finds the clip's nodes below the top, unless that is done, and returns the clip's duration.
  Seconds bind(const Clip& clip);
  /// Makes the next `bind` look for the clip's nodes again.
  void unbind(const Clip& clip);
  /// The track of a bound clip that drives this property, or null.
  const Track* track_for(const Clip& clip, Node node, Track::Property property) const;

  /// Adds a bound clip's pose at `time` to the present layer, without its root motion.
  void mix(const Clip& clip, Seconds time, float weight, const AnimationLayer& layer,
           const RootSpace& root);
  /// Lays the present layer over the mix, and starts the next.
  void end_layer();
  /// Makes the node's rotation part of the mix, even if no clip drives it.
  void hold_rotation(Node node);
  /// Writes the mix to the nodes and starts a new one. What left the mix goes back to rest.
  void apply();
  /// After `apply`, gives a node whose rotation is held another one.
  void turn(Node node, Quat rotation);
  /// The node's rotation without the mix.
  Quat rest_rotation(Node node) const;

  /// One animated property of one node.
  struct Channel {
    Node node;
    Track::Property property = Track::Property::position;
    std::uint32_t first = 0;  ///< Its place among the rest values and the sums.
    std::uint32_t width = 0;
    float weight = 0;     ///< In the present layer so far.
    bool mixed = false;   ///< It is part of the mix that is being made.
    bool driven = false;  ///< The node holds a mixed value, and not its own.
  };
  std::span<const Channel> channels() const { return channels_; }
  /// The node's own value, while the channel is driven.
  std::span<const double> rest_of(const Channel& channel) const {
    return std::span(rest_).subspan(channel.first, channel.width);
  }
  /// The node's value, if the program has changed it since the last `apply`. Else nothing.
  std::vector<double> overwritten(const Channel& channel) const;

 private:
  struct BoundTrack {
    std::uint32_t channel = no_index;
    std::uint32_t key = 0;  // Where the last sample fell.
  };
  struct BoundClip {
    std::uint64_t revision = 0;
    Seconds duration{0};
    std::vector<BoundTrack> tracks;
    bool warned = false;
  };

  std::uint32_t channel_for(Node node, Track::Property property, std::uint32_t width);
  /// The channel's value in the mix so far, which starts at rest.
  std::span<double> mixed_value(Channel& channel);
  void add_to_sum(Channel& channel, std::span<const double> value, float weight);

  Node top_;
  std::map<std::uint64_t, BoundClip> clips_;  // By id.
  std::vector<Channel> channels_;
  std::map<std::pair<std::uint32_t, Track::Property>, std::uint32_t> channel_by_node_;
  std::map<std::uint32_t, std::uint64_t> own_materials_;  // By node: the id of its copy.
  std::vector<double> rest_;
  std::vector<double> sums_;
  std::vector<double> shown_;   // The mix that is being made, or was last applied.
  std::vector<double> sample_;  // Scratch, as is `first_sample_`.
  std::vector<double> first_sample_;
};

/// Whether the layer's mask lets it move the node.
bool covers(const AnimationLayer& layer, Node node);

/// Gives a node one property, as a clip would.
void write_property(Node node, Track::Property property, std::span<const double> value);
/// Sets one property from its numbers, which are in a Track's order.
void set_property(Transform& transform, Track::Property property, std::span<const double> value);

}  // namespace gnomon::detail
