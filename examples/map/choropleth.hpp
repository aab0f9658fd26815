#pragma once

#include <optional>

#include <gnomon/gnomon.hpp>

#include "geojson.hpp"

namespace atlas {

namespace gn = gnomon;

/// Projected regions, raised and coloured by one year's values, with their borders and labels, and
/// arcs from the leading region to the next ones.
class Choropleth {
 public:
  Choropleth(std::vector<Region> regions, gn::Node parent, const gn::Item& labels);

  const std::vector<int>& years() const { return years_; }
  const gn::DataScale& scale() const { return scale_; }
  void show(int year, const gn::Transition& transition);
  /// The region that a pick has hit, or null.
  const Region* region_at(const std::optional<gn::Pick>& pick) const;

 private:
  void show_borders(const std::vector<float>& heights, const gn::Transition& transition);
  void show_arcs(const std::vector<float>& heights, const gn::Transition& transition);
  gn::DVec3 top_of(std::size_t region, const std::vector<float>& heights) const;

  std::vector<Region> regions_;
  std::vector<int> years_;
  gn::DataScale scale_;
  gn::Node areas_;
  gn::Node borders_;
  gn::Node arcs_;
  std::vector<std::pair<std::size_t, gn::Node>> label_points_;  // With their regions.
};

}  // namespace atlas
