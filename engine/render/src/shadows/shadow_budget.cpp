#include "shadows/shadow_budget.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "shadows/shadow_atlas.hpp"

namespace gnomon::detail {
namespace {

constexpr int smallest_useful_map = 64;

double pages_for(const ShadowClaim& claim) { return std::ldexp(claim.map_count, -2 * claim.level); }

}  // namespace

void share_shadow_budget(std::vector<ShadowClaim>& claims, int page_size, int pages) {
  const auto can_halve = [&](const ShadowClaim& claim, int least) {
    return claim.level + 1 < ShadowAtlas::levels && page_size >> (claim.level + 1) >= least;
  };
  double used = 0;
  for (ShadowClaim& claim : claims) {
    while (can_halve(claim, claim.resolution)) ++claim.level;
    used += pages_for(claim);
  }

  // The top of the heap is the claim to cut next.
  const auto excess = [&](const ShadowClaim& claim) {
    const bool shrinks = can_halve(claim, smallest_useful_map);
    return std::tuple(shrinks, (shrinks ? page_size >> claim.level : 1) / claim.importance,
                      claim.light);
  };
  std::ranges::make_heap(claims, {}, excess);
  while (used > pages) {
    std::ranges::pop_heap(claims, {}, excess);
    ShadowClaim& claim = claims.back();
    used -= pages_for(claim);
    if (can_halve(claim, smallest_useful_map)) {
      ++claim.level;
      used += pages_for(claim);
      std::ranges::push_heap(claims, {}, excess);
    } else {
      claims.pop_back();
    }
  }

  for (ShadowClaim& claim : claims)
    claim.resolution = std::min(claim.resolution, page_size >> claim.level);
  std::ranges::sort(claims, {},
                    [](const ShadowClaim& claim) { return std::pair(claim.level, claim.light); });
}

}  // namespace gnomon::detail
