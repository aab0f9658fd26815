#pragma once

#include <optional>

#include "culling/visible_models.hpp"
#include "shadows/caster_pass.hpp"
#include "shadows/orthographic_splits.hpp"
#include "shadows/shadow_cache.hpp"

namespace gnomon::detail {

/// Brings the shadow maps of the lights in one view up to date.
class ShadowPass {
 public:
  struct Inputs {
    const Drawables& drawables;
    const VisibleModels& visible;
    const CameraView& view;
    const ShadowSettings& settings;
    bool frozen;  ///< Cascades stay fitted to the view that they last had.
  };
  /// A map that this frame's lights refer to.
  struct Entry {
    const ShadowMap* map;
    AtlasPlace place;
    Node light;
    int index;
  };

  explicit ShadowPass(std::uint64_t view_id) : view_id_(view_id) {}

  /// Comes first in a frame. Returns the view that the cascades split.
  const CameraView& choose_split_view(const Inputs& inputs);
  /// Sets each light's `first_map` and `map_count`, which index `maps()`.
  void run(const Inputs& inputs, ActiveLights& lights, ShadowCache& cache, CasterPass& casters,
           Programs& programs);
  /// For a frame without shadows: frees all maps.
  void skip(ShadowCache& cache, CasterPass& casters);

  /// Valid until the scene is next drawn.
  std::span<const Entry> maps() const { return maps_; }

 private:
  /// Queues the needed cells of a map for drawing, unless they are up to date for this view.
  using Refresh = std::function<void(ShadowMap& map, const ShadowView& view, CellMask needed)>;

  void measure_depths(const Inputs& inputs);
  void make_claims(const Inputs& inputs, std::span<const PlacedLight> lights, ShadowCache& cache);
  void aim_cascades(const Inputs& inputs, const PlacedLight& sun, int resolution,
                    std::span<ShadowMap> maps, const Refresh& refresh) const;

  std::uint64_t view_id_;
  std::vector<ShadowClaim> claims_;
  std::vector<Entry> maps_;

  std::optional<DVec3> split_origin_;
  CameraView split_view_;
  std::optional<DepthRange> split_range_;  // Measured when a sun needs it.
  OrthographicSplits orthographic_;
};

}  // namespace gnomon::detail
