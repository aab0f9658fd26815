#include "panorama_map.hpp"

#include <array>
#include <numbers>

#include "gnomon/core/internal/worker_pool.hpp"

#include "bindings.hpp"
#include "panorama_filter.hpp"

namespace gnomon::detail {
namespace {

constexpr int roughness_levels = 6;  // environment.glsl counts on this.

/// The direction through (s, t), each from −1 to 1, on a face. OpenGL 4.5, table 8.19.
Vec3 cube_direction(int face, float s, float t) {
  const std::array<Vec3, 6> directions{
      {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
  return glm::normalize(directions.at(face));
}

// Full floats, because a sun is far beyond what half floats hold.
gpu::Texture filtered_cube(const PanoramaFilter& filter, int side) {
  gpu::Texture cube({.format = GL_RGBA32F,
                     .size = {side, side},
                     .levels = roughness_levels,
                     .target = GL_TEXTURE_CUBE_MAP,
                     .filter = GL_LINEAR});
  for (int level = 0; level < roughness_levels; ++level) {
    const float roughness = static_cast<float>(level) / (roughness_levels - 1);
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
      cube.upload(texels.pixels.data(), GL_FLOAT, level, face);
    }
  }
  return cube;
}

}  // namespace

void PanoramaMap::use(const std::shared_ptr<const HdrImage>& panorama) {
  if (panorama != source_) {
    *this = {};
    if (panorama) {
      const PanoramaFilter filter(*panorama);
      cube_ = filtered_cube(filter, panorama->size.width > 1024 ? 512 : 256);
      mean_lux_ = std::numbers::pi_v<float> * glm::dot(filter.mean_radiance(), Vec3(1.0F / 3));
    }
    source_ = panorama;
  }
  if (cube_) cube_.bind(unit::panorama);
}

}  // namespace gnomon::detail
