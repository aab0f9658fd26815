#pragma once

#include <array>
#include <span>
#include <vector>

#include <gnomon/app/axes.hpp>
#include <gnomon/app/orbit_camera.hpp>

#include "dataset.hpp"

namespace dataviz {

namespace gn = gnomon;

/// One way to arrange records. Its scales hold all years, so that what moves is the data.
struct Layout {
  std::string name;
  gn::AxesOptions axes;
  gn::Orbit view;
  std::function<std::vector<gn::Vec3>(std::span<const Record>, const gn::Axes&)> arrange;
};

/// Logarithmic where the values span more than two powers of ten.
gn::DataScale scale_of(const Dataset& data, int measure);

/// A scatter plot, a histogram for each group, and a swarm for each group.
std::array<Layout, 3> layouts_for(const Dataset& data);

}  // namespace dataviz
