#include "layouts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "swarm.hpp"

namespace dataviz {
namespace {

using namespace gn::literals;

constexpr float chart_width = 12;
constexpr float chart_height = 6;
constexpr float chart_depth = 8;

/// Counts records by group, and by where one measure falls on its scale.
struct Bins {
  Role measure;
  gn::DataScale scale;
  std::size_t per_group;
  std::vector<double> counts;

  double& count_for(const Record& record) {
    const auto bin =
        static_cast<std::size_t>(scale.fraction(record.values.at(measure)) * per_group);
    return counts[record.group * per_group + std::min(bin, per_group - 1)];
  }
};

Bins empty_bins(const Dataset& data, Role measure, std::size_t per_group) {
  return {measure, scale_of(data, measure), per_group,
          std::vector<double>(per_group * data.groups.size())};
}

double fullest_bin(const Dataset& data, const Bins& empty) {
  double most = 0;
  for (const auto& [label, records] : data.steps) {
    Bins bins = empty;
    for (const Record& record : records) most = std::max(most, ++bins.count_for(record));
  }
  return most;
}

gn::Axis measure_axis(const Dataset& data, Role measure, float length) {
  const gn::DataScale scale = scale_of(data, measure);
  return {data.measures.at(measure), scale, length, {}, formatter_for(scale)};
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

std::size_t most_records(const Dataset& data) {
  std::size_t most = 0;
  for (const Step& step : data.steps) most = std::max(most, step.records.size());
  return most;
}

/// Gives records their diameters. The more there are, the smaller.
class Sizer {
 public:
  explicit Sizer(const Dataset& data) {
    const std::size_t count = most_records(data);
    plain_ = count > 20'000 ? 0.04F : count > 1000 ? 0.06F : 0.14F;
    for (const Step& step : data.steps) {
      for (const Record& record : step.records) {
        largest_ = std::max(largest_, std::abs(record.values[role::size]));
      }
    }
  }

  float plain() const { return plain_; }
  float widest() const { return 7.5F * plain_; }
  /// Its area shows the size, but none is too small to point at.
  float operator()(const Record& record) const {
    if (largest_ == 0) return plain_;
    const double share = std::sqrt(std::abs(record.values[role::size]) / largest_);
    return std::max(widest() * static_cast<float>(share), 0.45F * plain_);
  }

 private:
  float plain_ = 0;
  double largest_ = 0;
};

/// Metres between a flat chart's grid and its dots.
constexpr float lift = 0.02F;
const gn::Orbit straight_on{{5.9, 2.5, 0}, 13.2, 0_deg, 0_deg};

Layout scatter_plot(const Dataset& data) {
  const Sizer sizer(data);
  const bool flat = !data.choice[role::z];
  return {"Scatter",
          {measure_axis(data, role::x, chart_width), measure_axis(data, role::y, chart_height),
           flat ? std::nullopt : std::optional(measure_axis(data, role::z, chart_depth))},
          flat ? straight_on : gn::Orbit{{6.4, 2.1, -4}, 18, 12_deg, 14_deg},
          [sizer](std::span<const Record> records, const gn::Axes& axes) {
            Dots dots;
            for (const Record& record : records) {
              const auto& values = record.values;
              const float diameter = dots.diameters.emplace_back(sizer(record));
              // Small bubbles lie before large ones, which would hide them.
              const float forward = lift * (2 - diameter / sizer.widest());
              dots.places.push_back(
                  axes.position_of({values[role::x], values[role::y], values[role::z]}) +
                  gn::Vec3(0, 0, forward));
            }
            return dots;
          }};
}

Layout histograms(const Dataset& data) {
  const Bins empty = empty_bins(data, role::x, most_records(data) > 1000 ? 72 : 24);
  const gn::DataScale counts = gn::DataScale{0, fullest_bin(data, empty)}.rounded_out();
  return {"Histograms",
          {measure_axis(data, role::x, chart_width),
           gn::Axis{"Records", counts, chart_height * 0.7F}, group_axis(data, chart_depth)},
          {{6.5, 0.7, -4}, 17.5, 20_deg, 30_deg},
          [empty, diameter = Sizer(data).plain()](std::span<const Record> records,
                                                  const gn::Axes& axes) {
            Bins bins = empty;
            Dots dots{{}, std::vector(records.size(), diameter)};
            for (const Record& record : records) {
              const double row = static_cast<double>(record.group) + 0.1 * scatter_of(record);
              dots.places.push_back(
                  axes.position_of({record.values[role::x], ++bins.count_for(record), row}));
            }
            return dots;
          }};
}

/// A beeswarm for each group. Dots shrink alike until the widest swarm of all times fits its lane.
class Swarms {
 public:
  explicit Swarms(const Dataset& data)
      : data_(&data),
        sizer_(data),
        exact_(most_records(data) <= 2000 && most_records(data) * data.steps.size() <= 50'000) {}

  Dots operator()(std::span<const Record> records, const gn::Axes& axes) {
    if (!std::exchange(fitted_, true)) fit(axes);
    const std::vector<std::vector<Bee>> swarms = swarm(records, axes);
    std::vector<std::size_t> taken(swarms.size());
    Dots dots;
    for (const Record& record : records) {
      const Bee& bee = swarms[record.group][taken[record.group]++];
      const float middle = axes.position_of({record.group, record.values[role::y], 0}).x;
      dots.places.emplace_back(middle + bee.offset, bee.height, lift);
      dots.diameters.push_back(0.92F * bee.diameter);  // Leaves a gap.
    }
    return dots;
  }

 private:
  std::vector<std::vector<Bee>> swarm(std::span<const Record> records, const gn::Axes& axes) const {
    std::vector<std::vector<Bee>> swarms(data_->groups.size());
    for (const Record& record : records) {
      swarms[record.group].push_back({axes.position_of({0, record.values[role::y], 0}).y,
                                      shrink_ * (exact_ ? sizer_(record) : sizer_.plain())});
    }
    for (std::vector<Bee>& bees : swarms) exact_ ? swarm_exactly(bees) : swarm_in_rows(bees);
    return swarms;
  }

  void fit(const gn::Axes& axes) {
    const float room = 0.48F * chart_width / static_cast<float>(data_->groups.size());
    for (;;) {
      float reach = 0;
      for (const Step& step : data_->steps) {
        for (const auto& bees : swarm(step.records, axes)) reach = std::max(reach, reach_of(bees));
      }
      if (reach <= room) return;
      shrink_ *= 0.95F * std::sqrt(room / reach);
    }
  }

  const Dataset* data_;
  Sizer sizer_;
  bool exact_;  // Otherwise there are too many records for that, and their sizes are not shown.
  bool fitted_ = false;
  float shrink_ = 1;
};

Layout swarms(const Dataset& data) {
  return {"Swarms",
          {group_axis(data, chart_width), measure_axis(data, role::y, chart_height)},
          straight_on,
          Swarms(data)};
}

}  // namespace

gn::DataScale scale_of(const Dataset& data, Role measure) {
  gn::DataScale scale{HUGE_VAL, -HUGE_VAL};
  for (const auto& [label, records] : data.steps) {
    for (const Record& record : records) {
      scale.min = std::min(scale.min, record.values.at(measure));
      scale.max = std::max(scale.max, record.values.at(measure));
    }
  }
  scale.logarithmic = data.choice.at(measure) && scale.min > 0 && scale.max > 100 * scale.min;
  return scale.rounded_out();
}

gn::TickFormatter formatter_for(const gn::DataScale& scale) {
  const double reach = std::max(std::abs(scale.min), std::abs(scale.max));
  if (reach < 1e4 || reach >= 1e15) return {};
  return [](double value) {
    constexpr std::array suffixes{"", "k", "M", "B", "T"};
    std::size_t thousands = 0;
    for (; std::abs(value) > 999.999999; value /= 1000) ++thousands;
    return fmt::format("{:.12g}{}", value == 0 ? 0 : value, suffixes.at(thousands));
  };
}

std::array<Layout, 3> layouts_for(const Dataset& data) {
  return {scatter_plot(data), histograms(data), swarms(data)};
}

}  // namespace dataviz
