#pragma once

#include "indirect/probe_field.hpp"
#include "indirect/probe_lighting.hpp"
#include "indirect/transfer.hpp"

namespace gnomon::detail {

/// All that decides the light of a view.
struct ProbeRequest {
  std::shared_ptr<const TracedGeometry> geometry;
  ProbeLighting lighting;
  ProbeView view;
  std::size_t budget = 0;  ///< Bytes.
  /// Keeps what a change has made stale, and renews some of that with each update. Otherwise the
  /// result depends on the request alone.
  bool live = false;
};

struct ProbeResult {
  std::shared_ptr<const ProbeField> field;
  bool settled = true;  ///< The same request again would change nothing.
  float nearest = 0;    ///< The depth of the nearest surface in view.
  std::size_t rays = 0;
  std::size_t bytes = 0;
  Seconds time{0};
};

/// Finds the light on the probes of one scene, by radiosity over their links. One thread at a time
/// calls it, and it needs neither the scene nor OpenGL.
class ProbeSolver {
 public:
  /// `previous` is the field that a live view has shown, if any.
  ProbeResult update(const ProbeRequest& request, const ProbeField* previous);
  void cancel() { work_.cancel(); }

 private:
  /// The probes of one update.
  struct Network {
    std::vector<SelectedCell> cells;
    std::vector<ProbeSlot> shown;  // At the corners of the cells.
    std::vector<bool> is_fine;     // For each of those.
    std::vector<ProbeSlot> all;    // With what their light comes from, in order of hops.
    std::size_t gathering = 0;     // How many of those take bounced light themselves.
  };

  void follow_geometry(const ProbeRequest& request);
  /// Returns false if they take more than `budget`, and could be fewer.
  bool choose_shown(Network& network, const CameraView& camera, std::size_t budget);
  /// Renews transfers that are missing, and stale ones while `stale_rays_` lasts.
  void renew(std::vector<ProbeSlot> slots, TransferKind kind);
  void follow_links(Network& network, std::size_t budget);
  std::vector<Vec3> solve(const Network& network, const SkyMap& sky);
  /// ProbeField::mean_lux. There is a tile for each probe that is shown.
  Vec2 meter(const CellSelection& selection, Vec3 eye, const ProbeField& field,
             std::span<const ProbeTile> tiles) const;

  std::optional<RayScene> scene_;
  Emitters emitters_;
  ProbeCache cache_;
  ProbeLighting lighting_;
  std::uint64_t lighting_version_ = 1;
  bool live_ = false;
  float detail_ = 1;
  std::ptrdiff_t stale_rays_ = 0;
  float tolerated_staleness_ = 0;
  bool left_stale_ = false;
  ParallelWork work_;
};

}  // namespace gnomon::detail
