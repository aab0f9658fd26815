#include "swarm.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace dataviz {
namespace {

/// The offsets at which a disc would overlap one that is placed.
struct Blocked {
  float from;
  float to;
};

float nearest_free_offset(std::vector<Blocked>& blocked) {
  std::ranges::sort(blocked, {}, &Blocked::from);
  Blocked run{0, 0};  // Joins those that touch, until it has passed the axis.
  for (const Blocked& next : blocked) {
    if (run.from == run.to || (next.from >= run.to && run.to <= 0)) {
      run = next;
    } else if (next.from < run.to) {
      run.to = std::max(run.to, next.to);
    }
  }
  if (run.from >= 0 || run.to <= 0) return 0;
  return -run.from < run.to ? run.from : run.to;
}

}  // namespace

void swarm_exactly(std::span<Bee> bees) {
  std::vector<Bee*> order;
  for (Bee& bee : bees) order.push_back(&bee);
  std::ranges::stable_sort(order, {},
                           [](const Bee* bee) { return std::pair(-bee->diameter, bee->height); });
  std::vector<Blocked> blocked;
  for (std::size_t i = 0; i < order.size(); ++i) {
    Bee& bee = *order[i];
    blocked.clear();
    for (const Bee* other : std::span(order).first(i)) {
      const float apart = (bee.diameter + other->diameter) / 2;
      const float rise = bee.height - other->height;
      if (std::abs(rise) >= apart) continue;
      const float across = std::sqrt(apart * apart - rise * rise);
      blocked.push_back({other->offset - across, other->offset + across});
    }
    bee.offset = nearest_free_offset(blocked);
  }
}

void swarm_in_rows(std::span<Bee> bees) {
  std::unordered_map<long, int> filled;
  for (Bee& bee : bees) {
    const long row = std::lround(bee.height / bee.diameter);
    const int place = filled[row]++;
    const int steps = place % 2 == 0 ? -place / 2 : (place + 1) / 2;
    bee.height = static_cast<float>(row) * bee.diameter;
    bee.offset = static_cast<float>(steps) * bee.diameter;
  }
}

float reach_of(std::span<const Bee> bees) {
  float reach = 0;
  for (const Bee& bee : bees) reach = std::max(reach, std::abs(bee.offset) + bee.diameter / 2);
  return reach;
}

}  // namespace dataviz
