#include "lights/environment_maps.hpp"

#include <array>
#include <numbers>

#include "gnomon/core/internal/worker_pool.hpp"

#include "lights/environment_prefilter.hpp"
#include "slots.hpp"

namespace gnomon::detail {
namespace {

/// The direction through (s, t), each from −1 to 1, on a face. OpenGL 4.5, table 8.19.
Vec3 cube_direction(int face, float s, float t) {
  const std::array<Vec3, 6> directions{
      {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
  return glm::normalize(directions.at(face));
}

// Full floats, because a sun is far beyond what half floats hold.
gpu::Texture filtered_cube(const EnvironmentPrefilter& filter, int side) {
  gpu::Texture cube({.format = gpu::Format::rgba32f,
                     .size = {side, side},
                     .levels = environment_levels,
                     .kind = gpu::TextureKind::cube,
                     .linear = true},
                    "environment");
  for (int level = 0; level < environment_levels; ++level) {
    const float roughness = static_cast<float>(level) / (environment_levels - 1);
    BasicImage<Vec4> texels(cube.size(level));
    const int count = texels.size.width;
    const auto centered = [&](int i) { return (2.0F * i + 1) / count - 1; };
    for (int face = 0; face < 6; ++face) {
      WorkerPool::shared().parallel_for(count, [&](int y) {
        for (int x = 0; x < count; ++x) {
          texels.at(x, y) = {
              filter.radiance(cube_direction(face, centered(x), centered(y)), roughness), 1};
        }
      });
      cube.upload(texels.pixels.data(), level, face);
    }
  }
  return cube;
}

}  // namespace

const EnvironmentMaps::Entry& EnvironmentMaps::entry_for(const Panorama& panorama) {
  const auto found = std::ranges::find(entries_, panorama,
                                       [](const Entry& entry) { return entry.panorama.lock(); });
  if (found != entries_.end()) {
    entries_.splice(entries_.begin(), entries_, found);
    return entries_.front();
  }
  const EnvironmentPrefilter filter(*panorama);
  return entries_.emplace_front(
      Entry{panorama, filtered_cube(filter, panorama->size.width > 1024 ? 512 : 256),
            std::numbers::pi_v<float> * glm::dot(filter.mean_radiance(), Vec3(1.0F / 3))});
}

void EnvironmentMaps::retire() {
  constexpr std::size_t most = 4;  // Each takes up to 32 MiB.
  entries_.remove_if([](const Entry& entry) { return entry.panorama.expired(); });
  while (entries_.size() > most) entries_.pop_back();
}

}  // namespace gnomon::detail
