#pragma once

#include <array>
#include <span>
#include <vector>

#include <gnomon/app/axes.hpp>
#include <gnomon/app/orbit_camera.hpp>

#include "dataset.hpp"

namespace dataviz {

namespace gn = gnomon;

/// Where records are drawn, and how wide, in metres.
struct Dots {
  std::vector<gn::Vec3> places;
  std::vector<float> diameters;
};

/// One way to arrange records. Its scales hold all times, so that what moves is the data.
struct Layout {
  std::string name;
  gn::AxesOptions axes;
  gn::Orbit view;
  std::function<Dots(std::span<const Record>, const gn::Axes&)> arrange;
};

/// Logarithmic where the values span more than two powers of ten.
gn::DataScale scale_of(const Dataset& data, Role measure);
/// Writes 20000 as "20k", on a scale that reaches that far. Otherwise it is empty.
gn::TickFormatter formatter_for(const gn::DataScale& scale);

/// A scatter plot, a histogram for each group, and a swarm for each group. They refer to `data`.
std::array<Layout, 3> layouts_for(const Dataset& data);

}  // namespace dataviz
