#pragma once

#include <map>
#include <span>
#include <vector>

#include "active_lights.hpp"
#include "cascade_splits.hpp"
#include "shadow_atlas.hpp"
#include "shadow_budget.hpp"
#include "shadow_view.hpp"

namespace gnomon::detail {

/// A cascade, a spot's map or a face of a point light.
struct ShadowMap {
  AtlasTile tile;
  ShadowView view;
  CellMask valid;  ///< The cells that are up to date.
  CascadeSlice slice;
  bool in_use = false;  ///< This frame.
  bool redrawn = false;
};

/// Keeps each light's maps from frame to frame, also while it is out of view and there is room.
/// They are found by node, since one Light may shine from several.
class ShadowCache {
 public:
  /// Starts afresh unless the atlas already has this shape.
  void configure(int page_size, int most_pages);
  /// Marks as out of date the cells in which casters have changed.
  void invalidate(const Drawables& drawables);
  /// Gives each claim its tiles, and frees those of lights that no longer cast.
  void assign(std::span<const ShadowClaim> claims, std::span<const PlacedLight> lights);

  std::span<ShadowMap> maps_of(std::uint32_t node) { return entries_.at(node).maps; }
  const ShadowAtlas& atlas() const { return atlas_; }

 private:
  enum class Need { none, later, now };
  struct Entry {
    std::vector<ShadowMap> maps;
    Need need = Need::none;
  };

  bool allocate(std::span<const ShadowClaim> claims, std::span<const PlacedLight> lights);
  void release(Entry& entry);
  void release_below(Need need);

  ShadowAtlas atlas_;
  std::map<std::uint32_t, Entry> entries_;
};

}  // namespace gnomon::detail
