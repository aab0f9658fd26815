#pragma once

#include <string>
#include <vector>

#include "gnomon/core/time.hpp"
#include "gnomon/scene/resource.hpp"

namespace gnomon {

/// The keyframes of one property of one node. Before the first key and after the last, their
/// values hold.
struct Track {
  /// What a track changes, and the numbers of each key.
  enum class Property {
    position,       ///< x, y, z.
    rotation,       ///< A quaternion as x, y, z, w.
    scale,          ///< x, y, z.
    morph_weights,  ///< One number for each morph target.
    visible,        ///< Of the node's Model: shown from 0.5 up.
    color,     ///< r, g, b, a. From here to `uv_rotation`, of the node's own copy of its material.
    metallic,  ///< One number, as for all below that name no others.
    roughness,
    emissive,  ///< r, g, b.
    emissive_strength,
    alpha_cutoff,
    uv_offset,    ///< u, v, of all maps.
    uv_scale,     ///< u, v, of all maps.
    uv_rotation,  ///< Radians, of all maps.
    light_color,  ///< r, g, b.
    light_intensity,
    field_of_view,  ///< Radians, of the node's Camera.
  };
  /// What happens between keys.
  enum class Interpolation {
    linear,  ///< Rotations turn evenly, the short way.
    step,
    cubic,  ///< Each key holds three values: the slope into it, its own, and the slope out of it.
  };

  std::string node;  ///< A path below the Animator's node. Empty: that node itself.
  Property property = Property::position;
  Interpolation interpolation = Interpolation::linear;
  std::vector<float> times;   ///< Seconds, from 0, never falling.
  std::vector<float> values;  ///< Key after key.
};

/// A named animation. It finds each node by its path or, failing that, by its name, so it plays on
/// any model with the same bones.
struct ClipData {
  std::string name;
  std::vector<Track> tracks;

  /// The time of the last key.
  Seconds duration() const;
  void validate() const;
};

using Clip = Resource<ClipData>;

Clip clip(ClipData data);

}  // namespace gnomon
