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
            std::numbers::pi_v<float> * glm::dot(filtered.mean_radiance, Vec3(1.0F / 3)),
            std::move(filtered.small)});
}

const PanoramaSun* EnvironmentMaps::sun_of(const RenderSettings& settings) {
  const Panorama& panorama = settings.environment.panorama;
  if (!panorama || !has_indirect_light(settings) || !has_shadows(settings)) return nullptr;
  const auto found = std::ranges::find(searched_, panorama,
                                       [](const Searched& each) { return each.panorama.lock(); });
  if (found != searched_.end()) {
    searched_.splice(searched_.begin(), searched_, found);
  } else {
    searched_.push_front({panorama, find_sun(*panorama)});
  }
  const std::optional<PanoramaSun>& sun = searched_.front().sun;
  return sun ? &*sun : nullptr;
}

void EnvironmentMaps::retire() {
  constexpr std::size_t most = 4;  // Each takes up to 32 MiB.
  searched_.remove_if([](const Searched& each) { return each.panorama.expired(); });
  while (searched_.size() > most) searched_.pop_back();
  entries_.remove_if([](const Entry& entry) { return entry.panorama.expired(); });
  while (entries_.size() > most) entries_.pop_back();
}

}  // namespace gnomon::detail
