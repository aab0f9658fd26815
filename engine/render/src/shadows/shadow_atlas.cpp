#include "shadows/shadow_atlas.hpp"

#include <algorithm>

namespace gnomon::detail {
namespace {

/// Keeps the contents of the pages that stay.
void set_page_count(gpu::Texture& pages, gpu::Format format, int side, int count,
                    std::string_view label) {
  const int held = pages ? pages.layout().layers : 0;
  if (count == held) return;
  gpu::Texture resized;
  if (count > 0) {
    resized = gpu::Texture(
        {.format = format, .size = {side, side}, .kind = gpu::TextureKind::array, .layers = count},
        label);
  }
  if (const int kept = std::min(held, count); kept > 0)
    gpu::copy_texels(pages, glm::ivec3(0), resized, glm::ivec3(0), {side, side, kept});
  pages = std::move(resized);
}

}  // namespace

void ShadowAtlas::reset(int page_size, int most_pages) {
  const bool tinted = keeps_tints_;
  *this = {};
  keeps_tints_ = tinted;
  page_size_ = page_size;
  most_pages_ = most_pages;
}

std::optional<AtlasTile> ShadowAtlas::allocate(int level) {
  std::set<std::uint64_t>& free = free_[level];
  if (!free.empty()) return AtlasTile{level, free.extract(free.begin()).value()};
  if (level == 0) {
    if (pages_ == most_pages_) return std::nullopt;
    return AtlasTile{0, static_cast<std::uint64_t>(pages_++)};
  }
  const std::optional<AtlasTile> parent = allocate(level - 1);
  if (!parent) return std::nullopt;
  const std::uint64_t first = 4 * parent->index;
  free.insert({first + 1, first + 2, first + 3});
  return AtlasTile{level, first};
}

void ShadowAtlas::release(AtlasTile tile) {
  std::set<std::uint64_t>& free = free_[tile.level];
  free.insert(tile.index);
  const std::uint64_t parent = tile.index / 4;
  const auto first = free.lower_bound(4 * parent);
  const auto end = free.lower_bound(4 * parent + 4);
  if (tile.level > 0 && std::distance(first, end) == 4) {
    free.erase(first, end);
    release({tile.level - 1, parent});
  }
}

AtlasPlace ShadowAtlas::place_of(AtlasTile tile) const {
  int column = 0;
  int row = 0;
  for (int bit = 0; bit < tile.level; ++bit) {
    column |= static_cast<int>(tile.index >> (2 * bit) & 1) << bit;
    row |= static_cast<int>(tile.index >> (2 * bit + 1) & 1) << bit;
  }
  return {column * page_size_ >> tile.level, row * page_size_ >> tile.level,
          static_cast<int>(tile.index >> (2 * tile.level))};
}

void ShadowAtlas::commit() {
  while (pages_ > 0 && free_[0].erase(pages_ - 1) != 0) --pages_;
  const auto held = static_cast<int>(framebuffers_.size());
  if (pages_ > held || pages_ < (held + 1) / 2) {
    framebuffers_.clear();
    set_page_count(texture_, gpu::Format::depth16, page_size_, pages_, "shadow atlas");
    for (int page = 0; page < pages_; ++page) {
      framebuffers_.emplace_back(gpu::Attachments{.depth = &texture_, .layer = page});
    }
  }
  set_page_count(tints_, gpu::Format::rgba16, page_size_ / 2,
                 keeps_tints_ ? static_cast<int>(framebuffers_.size()) : 0, "shadow tints");
}

}  // namespace gnomon::detail
