#include "shadows/shadow_cache.hpp"

namespace gnomon::detail {

void ShadowCache::configure(int page_size, int most_pages) {
  if (page_size == atlas_.page_size() && most_pages == atlas_.most_pages()) return;
  entries_.clear();
  atlas_.reset(page_size, most_pages);
}

void ShadowCache::keep_tints(bool on) {
  if (on == atlas_.keeps_tints()) return;
  atlas_.keep_tints(on);
  for (auto& [key, entry] : entries_) {
    for (ShadowMap& map : entry.maps) map.valid = on ? CellMask() : map.valid;
  }
}

void ShadowCache::invalidate(const Drawables& drawables) {
  for (auto& [key, entry] : entries_) {
    if (drawables.all_dirty()) {
      for (ShadowMap& map : entry.maps) map.valid = {};
    }
    // One sphere holds all the faces of a lamp.
    const ShadowView& first = entry.maps.front().view;
    const BoundingSphere reach{
        first.anchor, glm::length(Vec3(1 / first.scale.x, 1 / first.scale.y, 1)) / first.scale.z};
    for (const Aabb& box : drawables.dirty_bounds()) {
      if (first.perspective && !reach.touches(box)) continue;
      for (ShadowMap& map : entry.maps) map.valid.remove(map.view.cells_under(box));
    }
  }
}

void ShadowCache::assign(std::span<const ShadowClaim> claims, std::span<const PlacedLight> lights,
                         std::uint64_t view) {
  for (auto& [key, entry] : entries_) entry.need = Need::none;
  for (const PlacedLight& light : lights) {
    if (!light.casts) continue;
    for (auto next = entries_.lower_bound({light.node, 0});
         next != entries_.end() && next->first.first == light.node; ++next) {
      if (light.is_sun() == (next->first.second != 0)) next->second.need = Need::later;
    }
  }
  for (const ShadowClaim& claim : claims) {
    Entry& entry = entries_[key_of(lights[claim.light], view)];
    entry.need = Need::now;
    if (std::ssize(entry.maps) != claim.map_count || entry.maps.front().tile.level != claim.level) {
      release(entry);
    }
  }

  release_below(Need::later);
  if (!allocate(claims, lights, view)) {
    release_below(Need::now);
    if (!allocate(claims, lights, view)) {
      // The room is there, but in pieces. From empty, and largest first, tiles pack without gaps.
      for (auto& [key, entry] : entries_) release(entry);
      allocate(claims, lights, view);
    }
  }
  atlas_.commit();
}

bool ShadowCache::allocate(std::span<const ShadowClaim> claims, std::span<const PlacedLight> lights,
                           std::uint64_t view) {
  for (const ShadowClaim& claim : claims) {
    std::vector<ShadowMap>& maps = entries_.at(key_of(lights[claim.light], view)).maps;
    while (std::ssize(maps) < claim.map_count) {
      const std::optional<AtlasTile> tile = atlas_.allocate(claim.level);
      if (!tile) return false;
      maps.push_back({.tile = *tile});
    }
  }
  return true;
}

void ShadowCache::forget_view(std::uint64_t view) {
  for (auto& [key, entry] : entries_) entry.need = key.second == view ? Need::none : Need::later;
  release_below(Need::later);
}

void ShadowCache::release(Entry& entry) {
  for (const ShadowMap& map : entry.maps) atlas_.release(map.tile);
  entry.maps.clear();
}

void ShadowCache::release_below(Need need) {
  for (auto entry = entries_.begin(); entry != entries_.end();) {
    if (entry->second.need >= need) {
      ++entry;
    } else {
      release(entry->second);
      entry = entries_.erase(entry);
    }
  }
}

}  // namespace gnomon::detail
