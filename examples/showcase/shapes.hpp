#pragma once

#include <initializer_list>

#include <gnomon/gnomon.hpp>

namespace showcase {

namespace gn = gnomon;
using namespace gn::literals;

/// The point at this distance from the garden's centre, turned from +Z about +Y.
gn::DVec3 polar(double radius, gn::Angle bearing, double height = 0);

/// A faceted solid, as on a lathe. The profile is (radius, height), from the bottom up. A part of a
/// turn starts at +Z, and its profile must be convex, since it also closes the ends.
gn::Mesh revolve(std::initializer_list<gn::Vec2> profile, int segments, gn::Angle sweep = 360_deg);

/// A part of a ring that stands on y = 0, with its upper edges bevelled.
gn::Mesh ring(float inner, float outer, float height, gn::Angle sweep = 360_deg, float bevel = 0);

/// A convex outline of (z, y), anticlockwise, given a thickness along X.
gn::Mesh plate(std::initializer_list<gn::Vec2> outline, float thickness);

}  // namespace showcase
