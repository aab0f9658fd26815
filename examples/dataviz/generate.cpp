#include <cmath>
#include <random>

#include "dataset.hpp"

namespace dataviz {

Dataset generate_towns(std::size_t count) {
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
  Dataset data{"Towns of an imaginary world", {"Income", "Life expectancy", "Population"}};
  for (const Region& region : regions) data.groups.emplace_back(region.name);

  std::mt19937 random(7);
  std::normal_distribution<double> normal;
  for (std::size_t id = 0; id < count; ++id) {
    data.names.push_back("Town " + std::to_string(id + 1));
    const std::size_t group = std::array{0, 1, 1, 1, 2, 2, 3, 4, 4}.at(id % 9);
    const Region& region = regions.at(group);
    const double luck = normal(random);
    const double growth = region.growth * (1 + 0.15 * normal(random));
    const double health = region.health + 2.1 * normal(random);
    const double size = region.size + 0.12 * luck + 0.2 * normal(random);
    for (int year = 1980; year <= 2020; year += 5) {
      const double time = (year - 1980) / 40.0;
      const double wealth = region.wealth + 0.14 * luck + growth * time;
      const double life =
          62 + 11 * std::tanh(1.1 * (wealth - 3.6)) + health * (1 - 0.5 * time) + 4 * time;
      data.years[year].push_back(
          {id, group, {std::pow(10, wealth), life, std::round(std::pow(10, size + 0.3 * time))}});
    }
  }
  return data;
}

}  // namespace dataviz
