#pragma once

#include <array>
#include <optional>
#include <set>
#include <vector>

#include "gnomon/gpu/framebuffer.hpp"

namespace gnomon::detail {

/// A square of the atlas. Level 0 is a whole page, and each further level has half the side.
struct AtlasTile {
  int level = 0;
  std::uint64_t index = 0;  ///< The page, then two bits for the quarter at each level.
};

/// Where a tile's corner is.
struct AtlasPlace {
  int x = 0;
  int y = 0;
  int page = 0;
};

/// All shadow maps, in one array of 16-bit pages that a buddy allocator shares out.
class ShadowAtlas {
 public:
  static constexpr int levels = 11;

  /// Frees every tile and all memory.
  void reset(int page_size, int most_pages);
  int page_size() const { return page_size_; }
  int most_pages() const { return most_pages_; }

  std::optional<AtlasTile> allocate(int level);
  void release(AtlasTile tile);
  AtlasPlace place_of(AtlasTile tile) const;

  /// Fits the texture to the pages in use, and keeps their contents.
  void commit();
  const gpu::Texture& texture() const { return texture_; }
  /// What translucent casters let through, in the same places at half the size. Empty unless they
  /// are kept, which takes effect at the next commit.
  const gpu::Texture& tints() const { return tints_; }
  bool keeps_tints() const { return keeps_tints_; }
  void keep_tints(bool on) { keeps_tints_ = on; }
  const gpu::Surface& surface(int page) const { return framebuffers_[page].surface(); }

 private:
  int page_size_ = 0;
  int most_pages_ = 0;
  int pages_ = 0;
  std::array<std::set<std::uint64_t>, levels> free_;
  bool keeps_tints_ = false;
  gpu::Texture texture_;
  gpu::Texture tints_;
  std::vector<gpu::Framebuffer> framebuffers_;
};

}  // namespace gnomon::detail
