#include "choropleth.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "widgets.hpp"

namespace atlas {
namespace {

using namespace gn::literals;

constexpr std::size_t most_labels = 40;
constexpr std::size_t most_arcs = 7;

/// The indices of the `count` greatest values, from the greatest down.
std::vector<std::size_t> leaders_of(const std::vector<float>& values, std::size_t count) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return values[i]; });
  order.resize(std::min(count, order.size()));
  return order;
}

/// The area of the box around its largest ring.
float room_in(const Region& region) {
  double most = 0;
  for (const gn::Ring& ring : region.rings) {
    glm::dvec2 low = ring.front();
    glm::dvec2 high = low;
    for (const glm::dvec2 corner : ring) {
      low = glm::min(low, corner);
      high = glm::max(high, corner);
    }
    most = std::max(most, (high.x - low.x) * (high.y - low.y));
  }
  return static_cast<float>(most);
}

}  // namespace

Choropleth::Choropleth(std::vector<Region> regions, gn::Node parent, const gn::Item& labels)
    : regions_(std::move(regions)) {
  gn::PolygonData areas;
  std::vector<float> rooms;
  std::set<int> years;
  std::set<float> values{0};
  for (const Region& region : regions_) {
    areas.outlines.push_back(region.rings);
    rooms.push_back(room_in(region));
    for (const auto& [year, value] : region.values) {
      years.insert(year);
      values.insert(value);
    }
  }
  years_.assign(years.begin(), years.end());
  scale_ = gn::DataScale{*values.begin(), *values.rbegin()}.rounded_out();

  areas_ = parent.add("regions", gn::Polygons(areas),
                      gn::ScalarColors{.range = gn::ScalarRange{scale_.min, scale_.max}});
  gn::Lines borders;
  borders.widths.fill(1);
  borders.colors.fill(regions_.size() > 500 ? 0x26324A_rgb : 0xB9C8DE_rgb);
  borders_ = parent.add("borders", std::move(borders));
  gn::Lines arcs;
  arcs.widths.fill(2.5F);
  arcs_ = parent.add("arcs", std::move(arcs));

  for (const std::size_t i : leaders_of(rooms, most_labels)) {
    const gn::Node point = label_points_.emplace_back(i, parent.add(regions_[i].name)).second;
    const gn::Item label =
        gn::add_label(labels, point, examples::text(regions_[i].name, 11, 600, {1, 1, 1}),
                      {.priority = rooms[i], .anchor = gn::Anchor::center});
    label.edit([](gn::ItemOptions& item) {
      item.shadow = gn::DropShadow{.opacity = 1, .distance = 1, .softness = 5};
    });
  }
}

void Choropleth::show(int year, const gn::Transition& transition) {
  // Lower where regions are many and small, so that they do not hide each other.
  const float tallest = std::clamp(10 / std::sqrt(static_cast<float>(regions_.size())), 0.3F, 1.3F);
  gn::PolygonData data;
  for (const Region& region : regions_) {
    const auto found = region.values.find(year);
    const bool known = found != region.values.end();
    data.scalars.push_back(known ? found->second : NAN);
    data.heights.push_back(
        0.04F + (known ? tallest * static_cast<float>(scale_.fraction(found->second)) : 0));
  }
  areas_.edit<gn::Polygons>([&](gn::Polygons& areas) { areas.set(data, transition); });
  show_borders(data.heights, transition);
  if (!years_.empty()) show_arcs(data.heights, transition);
  for (const auto& [region, point] : label_points_)
    point.set(gn::Transform{top_of(region, data.heights)}, transition);
}

void Choropleth::show_borders(const std::vector<float>& heights, const gn::Transition& transition) {
  gn::PathData data;
  for (std::size_t i = 0; i < regions_.size(); ++i) {
    for (const gn::Ring& ring : regions_[i].rings) {
      std::vector<gn::DVec3>& path = data.paths.emplace_back();
      for (const glm::dvec2 corner : ring) path.emplace_back(corner.x, heights[i], corner.y);
    }
  }
  borders_.edit<gn::Lines>([&](gn::Lines& lines) { lines.set_paths(data, transition); });
}

void Choropleth::show_arcs(const std::vector<float>& heights, const gn::Transition& transition) {
  const std::vector<std::size_t> leaders = leaders_of(heights, most_arcs + 1);
  gn::ArcData data;
  for (std::size_t i = 1; i < leaders.size(); ++i) {
    data.keys.push_back(leaders[i]);
    data.starts.push_back(top_of(leaders[0], heights));
    data.ends.push_back(top_of(leaders[i], heights));
    data.colors.push_back(0xFFE9B0_rgb);
    data.end_colors.push_back(0xFF5A5F_rgb);
  }
  arcs_.edit<gn::Lines>([&](gn::Lines& lines) { lines.set_arcs(data, transition); });
}

gn::DVec3 Choropleth::top_of(std::size_t region, const std::vector<float>& heights) const {
  return areas_.get<gn::Polygons>().centroid(region) + gn::DVec3(0, heights[region], 0);
}

const Region* Choropleth::region_at(const std::optional<gn::Pick>& pick) const {
  if (!pick || !pick->index) return nullptr;
  if (pick->node == areas_) return &regions_.at(*pick->index);
  if (pick->node != borders_) return nullptr;
  std::size_t ring = borders_.get<gn::Lines>().path_of(*pick->index);
  for (const Region& region : regions_) {
    if (ring < region.rings.size()) return &region;
    ring -= region.rings.size();
  }
  return nullptr;
}

}  // namespace atlas
