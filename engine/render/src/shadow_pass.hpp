#pragma once

#include <optional>

#include "orthographic_splits.hpp"
#include "shadow_cache.hpp"
#include "shadow_painter.hpp"
#include "visible_models.hpp"

namespace gnomon::detail {

/// Brings the shadow maps of the lights in view up to date.
class ShadowPass {
 public:
  struct Inputs {
    const Drawables& drawables;
    const VisibleModels& visible;
    const CameraView& view;
    const ShadowSettings& settings;
  };
  /// A map that this frame's lights refer to.
  struct Entry {
    const ShadowMap* map;
    AtlasPlace place;
    Node light;
    int index;
  };

  explicit ShadowPass(const gpu::Limits& limits) : limits_(limits) {}

  /// Sets each light's `first_map` and `map_count`, which index `maps()`.
  void run(const Inputs& inputs, Graph& graph, ActiveLights& lights);
  /// For a frame without shadows: frees all maps.
  void skip();
  /// Follows each sync of the drawables, before anything that may throw.
  void note_changes(const Drawables& drawables) { cache_.invalidate(drawables); }

  std::span<const Entry> maps() const { return maps_; }
  const gpu::Texture& texture() const { return cache_.atlas().texture(); }
  /// The view that the cascades split.
  const CameraView& cascade_view() const { return split_view_; }
  void freeze(bool frozen) { frozen_ = frozen; }

 private:
  void choose_split_view(const Inputs& inputs);
  void make_claims(const Inputs& inputs, std::span<const PlacedLight> lights);
  void aim_cascades(const Inputs& inputs, const PlacedLight& sun, int resolution,
                    std::span<ShadowMap> maps);
  void aim_faces(const Inputs& inputs, const PlacedLight& lamp, int resolution,
                 std::span<ShadowMap> maps);
  void refresh(const Drawables& drawables, ShadowMap& map, const ShadowView& view, CellMask needed);

  gpu::Limits limits_;
  ShadowCache cache_;
  ShadowPainter painter_;
  std::vector<ShadowClaim> claims_;
  std::vector<Entry> maps_;

  bool frozen_ = false;
  std::optional<DVec3> split_origin_;
  CameraView split_view_;
  DepthRange split_range_;
  OrthographicSplits orthographic_;
};

}  // namespace gnomon::detail
