#pragma once

#include <gnomon/gnomon.hpp>

namespace interior {

namespace gn = gnomon;
using namespace gn::literals;

/// A court at +Z, a hall with windows, and behind that a study with none. Returns the hinge of the
/// door between the two rooms.
gn::Node build_house(gn::Node house);

}  // namespace interior
