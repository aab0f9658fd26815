#include <array>
#include <cmath>
#include <random>

#include "table.hpp"

namespace dataviz {

Table generate_towns(std::size_t count) {
  struct Region {
    const char* name;
    double wealth;  ///< Powers of ten, as are the next two.
    double growth;
    double size;
    double health;  ///< Years.
  };
  constexpr std::array<Region, 5> regions{{{"Highlands", 2.75, 0.3, 2.6, 4},
                                           {"Delta", 3.15, 1.1, 4.6, -9},
                                           {"Plains", 3.95, 0.3, 2.9, -9},
                                           {"Islands", 3.6, 0.9, 3.6, 11},
                                           {"Coast", 4.5, 0.3, 4.5, 1}}};
  Column towns{"Town", Column::Kind::text};
  Column groups{"Region", Column::Kind::text};
  Column years{"Year"};
  std::array<Column, 3> measures{{{"Income"}, {"Life expectancy"}, {"Population"}}};
  const auto add_value = [](Column& column, std::string label, double number = NAN) {
    column.labels.push_back(std::move(label));
    column.numbers.push_back(number);
  };
  for (const Region& region : regions) add_value(groups, region.name);
  for (int year = 1980; year <= 2020; year += 5) add_value(years, std::to_string(year), year);

  std::mt19937 random(7);
  std::normal_distribution<double> normal;
  for (std::size_t id = 0; id < count; ++id) {
    add_value(towns, "Town " + std::to_string(id + 1));
    const std::size_t group = std::array{0, 1, 1, 1, 2, 2, 3, 4, 4}.at(id % 9);
    const Region& region = regions.at(group);
    const double luck = normal(random);
    const double growth = region.growth * (1 + 0.15 * normal(random));
    const double health = region.health + 2.1 * normal(random);
    const double size = region.size + 0.12 * luck + 0.2 * normal(random);
    for (std::size_t step = 0; step < years.numbers.size(); ++step) {
      const double time = (years.numbers[step] - 1980) / 40;
      const double wealth = region.wealth + 0.14 * luck + growth * time;
      const double life =
          62 + 11 * std::tanh(1.1 * (wealth - 3.6)) + health * (1 - 0.5 * time) + 4 * time;
      towns.cells.push_back(id);
      groups.cells.push_back(group);
      years.cells.push_back(step);
      const std::array values{std::pow(10, wealth), life,
                              std::round(std::pow(10, size + 0.3 * time))};
      for (std::size_t i = 0; i < values.size(); ++i) {
        measures.at(i).cells.push_back(measures.at(i).numbers.size());
        measures.at(i).numbers.push_back(values.at(i));
      }
    }
  }
  Table table{"Towns of an imaginary world", "the towns"};
  table.lines.resize(towns.cells.size());
  for (Column* column : {&towns, &groups, &years}) table.columns.push_back(std::move(*column));
  for (Column& column : measures) table.columns.push_back(std::move(column));
  return table;
}

}  // namespace dataviz
