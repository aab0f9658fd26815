#pragma once

#include "masonry.hpp"

namespace interior {

/// A court at +Z, a hall with windows, and behind that a study with none. Returns the hinge of the
/// door between the two rooms.
gn::Node build_house(gn::Node house);

}  // namespace interior
