#include "lights/environment_maps.hpp"

#include <algorithm>
#include <numbers>

#include "lights/environment_prefilter.hpp"

namespace gnomon::detail {

const EnvironmentMaps::Entry& EnvironmentMaps::entry_for(const Panorama& panorama) {
  const auto found = std::ranges::find(entries_, panorama,
                                       [](const Entry& entry) { return entry.panorama.lock(); });
  if (found != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, found);
    return entries_.front();
  }
  FilteredPanorama filtered = prefilter(*panorama, program_);
  return entries_.emplace_front(
      Entry{panorama, std::move(filtered.cube),
            std::numbers::pi_v<float> * glm::dot(filtered.mean_radiance, Vec3(1.0F / 3))});
}

void EnvironmentMaps::retire() {
  constexpr std::size_t most = 4;  // Each takes up to 32 MiB.
  entries_.remove_if([](const Entry& entry) { return entry.panorama.expired(); });
  while (entries_.size() > most) entries_.pop_back();
}

}  // namespace gnomon::detail
