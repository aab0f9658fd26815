#pragma once

#include <map>
#include <span>
#include <vector>

#include "lights/active_lights.hpp"
#include "shadows/cascade_splits.hpp"
#include "shadows/shadow_atlas.hpp"
#include "shadows/shadow_budget.hpp"
#include "shadows/shadow_view.hpp"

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
/// They are found by node, since one Light may shine from several. All views share a lamp's maps,
/// and each has its own cascades.
class ShadowCache {
 public:
  /// Starts afresh unless the atlas already has this shape.
  void configure(int page_size, int most_pages);
  /// Turning them on puts all maps out of date.
  void keep_tints(bool on);
  /// Marks as out of date the cells in which casters have changed.
  void invalidate(const Drawables& drawables);
  /// Gives each claim its tiles, and frees those of lights that no longer cast.
  void assign(std::span<const ShadowClaim> claims, std::span<const PlacedLight> lights,
              std::uint64_t view);
  void forget_view(std::uint64_t view);

  std::span<ShadowMap> maps_of(const PlacedLight& light, std::uint64_t view) {
    return entries_.at(key_of(light, view)).maps;
  }
  const ShadowAtlas& atlas() const { return atlas_; }

 private:
  /// A node, and for cascades a view, which is never 0.
  using Key = std::pair<std::uint32_t, std::uint64_t>;
  static Key key_of(const PlacedLight& light, std::uint64_t view) {
    return {light.node, light.is_sun() ? view : 0};
  }

  enum class Need { none, later, now };
  struct Entry {
    std::vector<ShadowMap> maps;
    Need need = Need::none;
  };

  bool allocate(std::span<const ShadowClaim> claims, std::span<const PlacedLight> lights,
                std::uint64_t view);
  void release(Entry& entry);
  void release_below(Need need);

  ShadowAtlas atlas_;
  std::map<Key, Entry> entries_;
};

}  // namespace gnomon::detail
