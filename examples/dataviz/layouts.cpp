#include "layouts.hpp"

#include <algorithm>
#include <cmath>

namespace dataviz {
namespace {

using namespace gn::literals;

constexpr float chart_width = 12;
constexpr float chart_height = 6;
constexpr float chart_depth = 8;

/// Counts records by group, and by where one measure falls on its scale.
struct Bins {
  int measure;
  gn::DataScale scale;
  std::size_t per_group;
  std::vector<double> counts;

  double& count_for(const Record& record) {
    const auto bin =
        static_cast<std::size_t>(scale.fraction(record.values.at(measure)) * per_group);
    return counts[record.group * per_group + std::min(bin, per_group - 1)];
  }
};

Bins empty_bins(const Dataset& data, int measure, std::size_t per_group) {
  return {measure, scale_of(data, measure), per_group,
          std::vector<double>(per_group * data.groups.size())};
}

double fullest_bin(const Dataset& data, const Bins& empty) {
  double most = 0;
  for (const auto& [year, records] : data.years) {
    Bins bins = empty;
    for (const Record& record : records) most = std::max(most, ++bins.count_for(record));
  }
  return most;
}

gn::Axis measure_axis(const Dataset& data, int measure, float length) {
  return {data.measures.at(measure), scale_of(data, measure), length};
}

gn::Axis group_axis(const Dataset& data, float length) {
  gn::Axis axis{"", {-0.5, static_cast<double>(data.groups.size()) - 0.5}, length};
  for (const std::string& name : data.groups) {
    axis.ticks.push_back({static_cast<double>(axis.ticks.size()), name});
  }
  return axis;
}

/// From -0.5 to 0.5, evenly spread, and the same for a record in every year.
double scatter_of(const Record& record) {
  return std::remainder(static_cast<double>(record.id) * 0.6180339887, 1);
}

Layout scatter_plot(const Dataset& data) {
  return {"Scatter",
          {measure_axis(data, 0, chart_width), measure_axis(data, 1, chart_height),
           measure_axis(data, 2, chart_depth)},
          {{6.4, 1.9, -4}, 17.5, 12_deg, 14_deg},
          [](std::span<const Record> records, const gn::Axes& axes) {
            std::vector<gn::Vec3> places;
            for (const auto& [id, group, values] : records) {
              places.push_back(axes.position_of({values[0], values[1], values[2]}));
            }
            return places;
          }};
}

Layout histograms(const Dataset& data) {
  const Bins empty = empty_bins(data, 0, 72);
  const gn::DataScale counts = gn::DataScale{0, fullest_bin(data, empty)}.rounded_out();
  return {"Histograms",
          {measure_axis(data, 0, chart_width), gn::Axis{"Records", counts, chart_height * 0.7F},
           group_axis(data, chart_depth)},
          {{6.5, 0.7, -4}, 17.5, 20_deg, 30_deg},
          [empty](std::span<const Record> records, const gn::Axes& axes) {
            Bins bins = empty;
            std::vector<gn::Vec3> places;
            for (const Record& record : records) {
              const double row = static_cast<double>(record.group) + 0.1 * scatter_of(record);
              places.push_back(axes.position_of({record.values[0], ++bins.count_for(record), row}));
            }
            return places;
          }};
}

/// Each level of a swarm is a disc whose area shows how many records have that value.
Layout swarms(const Dataset& data) {
  const Bins empty = empty_bins(data, 1, 120);
  const double widest = 0.46 * chart_width / static_cast<double>(data.groups.size());
  const double spacing = widest / std::sqrt(fullest_bin(data, empty));
  return {"Swarms",
          {group_axis(data, chart_width), measure_axis(data, 1, chart_height)},
          {{5.9, 2.8, 0}, 12.2, 0_deg, 4_deg},
          [empty, spacing](std::span<const Record> records, const gn::Axes& axes) {
            Bins bins = empty;
            std::vector<gn::Vec3> places;
            for (const Record& record : records) {
              const double radius = spacing * std::sqrt(bins.count_for(record)++);
              const gn::Quat turn = gn::rotation_y(360_deg * scatter_of(record));
              places.push_back(axes.position_of({record.group, record.values[1], 0}) +
                               turn * gn::Vec3(radius, 0, 0));
            }
            return places;
          }};
}

}  // namespace

gn::DataScale scale_of(const Dataset& data, int measure) {
  gn::DataScale scale{HUGE_VAL, -HUGE_VAL};
  for (const auto& [year, records] : data.years) {
    for (const Record& record : records) {
      scale.min = std::min(scale.min, record.values.at(measure));
      scale.max = std::max(scale.max, record.values.at(measure));
    }
  }
  scale.logarithmic = scale.min > 0 && scale.max > 100 * scale.min;
  return scale.rounded_out();
}

std::array<Layout, 3> layouts_for(const Dataset& data) {
  return {scatter_plot(data), histograms(data), swarms(data)};
}

}  // namespace dataviz
