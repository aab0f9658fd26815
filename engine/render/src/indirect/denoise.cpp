#include "indirect/denoise.hpp"

#include "gnomon/core/internal/channels.hpp"

namespace gnomon::detail {
namespace {

/// 1 for a relative difference that noise may explain, and towards 0 beyond.
float noise_likelihood(float ratio) {
  const float excess = (ratio - 1) / 0.13F;
  return 1 / (1 + (excess * excess) * (excess * excess));
}

}  // namespace

void denoise(const ProbeCache& cache, std::span<const ProbeSlot> shown,
             const std::vector<bool>& fine, std::span<ProbeTile> tiles, ParallelWork& work) {
  std::vector<std::optional<Vec4>> light_of_slot(cache.slot_count());
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if (fine[i]) light_of_slot[shown[i]] = own_light(tiles[i]);
  }
  work.for_each(shown.size(), [&](std::size_t i) {
    const LightProbe& probe = cache[shown[i]];
    const std::optional<Vec4> own = light_of_slot[shown[i]];
    if (!own || probe.area < 0.3F) return;
    const auto neighbour = [&](Vec3 step) -> std::optional<Vec4> {
      const Vec3& up = probe.normal();
      const auto slot = cache.find(std::ilogb(probe.size), probe.position + step, up, up);
      const bool is_open = slot && cache[*slot].weight_at(probe.position, up, up) > 0.5F;
      return is_open ? light_of_slot[*slot] : std::nullopt;
    };
    // A binomial filter, but only of opposite pairs.
    Vec4 mean = *own;
    for (const Vec3 way : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(1, 1, 0), Vec3(1, -1, 0)}) {
      const std::optional<Vec4> ahead = neighbour(probe.axes * way * probe.size);
      const std::optional<Vec4> behind = neighbour(probe.axes * way * -probe.size);
      if (ahead && behind) mean += (*ahead + *behind - 2.0F * *own) / (8 * glm::dot(way, way));
    }
    const Vec4 ratio = glm::min((mean + 1e-30F) / (*own + 1e-30F), 2.0F);
    const float of_bounce = noise_likelihood(luminance_of(ratio));
    const Vec4 factor = glm::mix(Vec4(1), ratio, Vec4(Vec3(of_bounce), noise_likelihood(ratio.a)));
    for (int y = 0; y < irradiance_side; ++y) {
      for (Vec4& texel : std::span(tiles[i][y]).last(irradiance_side)) texel *= factor;
    }
  });
}

}  // namespace gnomon::detail
