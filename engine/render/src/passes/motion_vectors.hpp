#pragma once

#include <map>

#include "passes/gbuffer.hpp"

namespace gnomon::detail {

/// Remembers how a view's models stood in its last frame, and draws how far they have come since.
class MotionVectors {
 public:
  /// Where a pixel's alpha is 0, only the camera moved. surface/motion.frag.glsl has the rest. It
  /// adds the translucent surfaces to the depth.
  Lease draw(const Frame& frame, const Drawables& drawables, const GBuffer& gbuffer);

 private:
  /// A drawable as it was last seen.
  struct Sighting {
    std::array<Vec4, 3> rows{};
    std::uint32_t pose = 0;
    std::uint32_t primitive = no_index;
    std::uint64_t pose_hash = 0;
    std::uint64_t frame = 0;
  };
  /// The arrays of a set that place its items.
  struct Items {
    std::array<gpu::Buffer, 3> arrays;
    glm::ivec3 widths{0};
    std::size_t count = 0;
    std::uint64_t revision = 0;
    std::uint64_t frame = 0;
  };

  void find_movers(const Frame& frame, const Drawables& drawables);
  void bind_items(const DrawnSet& set) const;
  void remember_items(const DrawnSet& set);

  std::uint64_t frame_ = 1;
  Vec3 eye_{0};
  std::vector<Sighting> sightings_;  // By drawable.
  std::map<const DrawnSet*, Items> items_;
  std::vector<Vec4> texels_;  // The last poses, and then where the movers were.
  std::vector<std::uint32_t> movers_;
  DrawQueue queue_;
  gpu::StreamTable table_{gpu::Format::rgba32ui, "previous poses"};
  std::array<gpu::BufferView, 3> views_{gpu::BufferView(gpu::Format::r32f),
                                        gpu::BufferView(gpu::Format::r32f),
                                        gpu::BufferView(gpu::Format::r32f)};
};

}  // namespace gnomon::detail
