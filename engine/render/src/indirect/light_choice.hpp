#pragma once

#include <cstdint>
#include <vector>

namespace gnomon::detail {

/// Shares a fixed number of rays among any number of lights, by what each may give.
class LightChoice {
 public:
  void add(std::uint32_t light, float weight) {
    if (!(weight > 0)) return;
    lights_.push_back({light, weight});
    total_ += weight;
  }

  std::size_t size() const { return lights_.size(); }
  template <class Visit>
  void for_each_light(const Visit& visit) const {
    for (const Entry& entry : lights_) visit(entry.light);
  }
  /// Calls `visit(ray, light, factor)` for each ray. The sum of the lights is about that of the
  /// rays' results, each times its factor. This is systematic sampling, which has little noise.
  template <class Visit>
  void for_each_ray(int count, const Visit& visit) const {
    const double step = total_ / count;
    double sum = 0;
    int ray = 0;
    for (const auto& [light, weight] : lights_) {
      for (sum += weight; ray < count && (ray + 0.5) * step < sum; ++ray)
        visit(ray, light, static_cast<float>(step / weight));
    }
  }

 private:
  struct Entry {
    std::uint32_t light;
    float weight;
  };

  std::vector<Entry> lights_;
  double total_ = 0;
};

}  // namespace gnomon::detail
