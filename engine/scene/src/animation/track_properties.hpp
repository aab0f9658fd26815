#pragma once

#include <span>

#include "gnomon/scene/clip.hpp"
#include "gnomon/scene/node.hpp"

// What a Track changes besides transforms and morph weights. A node that lacks the component is
// left alone.
namespace gnomon::detail {

/// How many numbers a value has. Morph weights count as one.
std::size_t width_of(Track::Property property);

void read_component(Node node, Track::Property property, std::span<double> value);
/// Values are brought into range, since curves overshoot. `own_material` is the id of the copy of
/// its material that the node was given, so that other users of the material stay as they are.
void write_component(Node node, Track::Property property, std::span<const double> value,
                     std::uint64_t& own_material);

}  // namespace gnomon::detail
