#pragma once

#include <unordered_map>

#include "indirect/light_probe.hpp"
#include "indirect/parallel_work.hpp"

namespace gnomon::detail {

/// The probes of the sites that were needed lately.
class ProbeCache {
 public:
  ProbeCache() { clear(); }

  LightProbe& operator[](ProbeSlot slot) { return probes_[slot]; }
  const LightProbe& operator[](ProbeSlot slot) const { return probes_[slot]; }
  std::size_t slot_count() const { return probes_.size(); }
  /// Empty for a site that was not placed.
  std::span<const ProbeSlot> at(GridPoint site) const;
  /// The one that stands best for a point of a surface.
  std::optional<ProbeSlot> find(int level, Vec3 point, Vec3 normal, Vec3 to_viewer) const;

  void clear();
  void begin_update() { ++update_; }
  /// Places those of the sites that are new. References to probes do not outlast it.
  void place(const RayScene& scene, std::span<const GridPoint> sites, ParallelWork& work);
  /// Keeps a probe's site from being evicted.
  void touch(ProbeSlot slot) { last_used_[slot] = update_; }
  /// Follows a change of the geometry within these boxes. The probes there are placed again, and
  /// transfers that it may have met become stale.
  void invalidate(const RayScene& scene, std::span<const Aabb> boxes, ParallelWork& work);
  /// Makes all transfers that much staler.
  void invalidate_transfers(float staleness);
  /// Drops the sites that went unused for longest, until it takes at most `bytes` or has only those
  /// of this update. Returns what it then takes.
  std::size_t trim(std::size_t bytes);

 private:
  struct Site {
    std::vector<ProbeSlot> probes;
    std::uint64_t last_used = 0;
  };

  ProbeSlot add(ProbeShape shape);
  void remove(ProbeSlot slot);
  void replace(Site& site, std::vector<ProbeShape> shapes);
  /// Makes the removed slots vacant.
  void unlink_removed();

  std::unordered_map<GridPoint, Site, GridPoint::Hash> sites_;
  std::vector<LightProbe> probes_;
  std::vector<std::uint64_t> last_used_;
  std::vector<ProbeSlot> removed_;
  std::vector<ProbeSlot> vacant_;
  std::uint64_t serials_ = 0;
  std::uint64_t update_ = 0;
};

}  // namespace gnomon::detail
