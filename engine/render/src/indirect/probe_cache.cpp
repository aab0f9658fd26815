#include "indirect/probe_cache.hpp"

#include "indirect/placement.hpp"

namespace gnomon::detail {
namespace {

/// The sum of `measure(box)` for the boxes that overlap `region`, until it reaches 1. So many that
/// they would take long to visit count as that much.
template <class Measure>
float sum_within(const WideBvh& index, std::span<const Aabb> boxes, const Aabb& region,
                 const Measure& measure) {
  float sum = 0;
  int visits = 0;
  index.any_within(region, [&](std::uint32_t leaf) {
    sum += measure(boxes[index.leaves()[leaf][0]]);
    if (++visits == 512) sum = 1;
    return sum >= 1;
  });
  return sum;
}

}  // namespace

std::span<const ProbeSlot> ProbeCache::at(GridPoint site) const {
  const auto found = sites_.find(site);
  return found != sites_.end() ? found->second.probes : std::span<const ProbeSlot>();
}

std::optional<ProbeSlot> ProbeCache::find(int level, Vec3 point, Vec3 normal,
                                          Vec3 to_viewer) const {
  std::optional<ProbeSlot> best;
  float most = 0;
  for (const ProbeSlot slot : at(GridPoint::site_at(point, level))) {
    const float weight = probes_[slot].weight_at(point, normal, to_viewer);
    if (weight > most) {
      most = weight;
      best = slot;
    }
  }
  return best;
}

void ProbeCache::clear() {
  sites_.clear();
  probes_.assign(first_probe_slot, {});
  last_used_.assign(first_probe_slot, 0);
  removed_.clear();
  vacant_.clear();
}

ProbeSlot ProbeCache::add(ProbeShape shape) {
  if (vacant_.empty()) {
    vacant_.push_back(probes_.size());
    probes_.emplace_back();
    last_used_.push_back(0);
  }
  const ProbeSlot slot = vacant_.back();
  vacant_.pop_back();
  probes_[slot] = {std::move(shape), ++serials_};
  return slot;
}

void ProbeCache::remove(ProbeSlot slot) {
  probes_[slot] = {};
  removed_.push_back(slot);
}

void ProbeCache::place(const RayScene& scene, std::span<const GridPoint> sites,
                       ParallelWork& work) {
  std::vector<std::pair<GridPoint, Site*>> added;
  for (const GridPoint site : sites) {
    const auto [entry, is_new] = sites_.try_emplace(site);
    entry->second.last_used = update_;
    if (is_new) added.emplace_back(site, &entry->second);
  }
  std::vector<std::vector<ProbeShape>> shapes(added.size());
  work.for_each(added.size(),
                [&](std::size_t i) { shapes[i] = place_probes(scene, added[i].first); });
  for (std::size_t i = 0; i < added.size(); ++i) replace(*added[i].second, std::move(shapes[i]));
}

// A probe that has a like one among the new lives on in it, so that links to it stay good.
void ProbeCache::replace(Site& site, std::vector<ProbeShape> shapes) {
  std::vector<ProbeSlot> old = std::exchange(site.probes, {});
  for (ProbeShape& shape : shapes) {
    const auto same = std::ranges::find_if(old, [&](ProbeSlot slot) {
      return probes_[slot].weight_at(shape.position, shape.normal(), shape.normal()) > 0.9F &&
             glm::dot(probes_[slot].normal(), shape.normal()) > 0.98F;
    });
    if (same == old.end()) {
      site.probes.push_back(add(std::move(shape)));
      continue;
    }
    LightProbe& probe = probes_[*same];
    if (probe.position != shape.position || probe.area != shape.area || probe.axes != shape.axes) {
      for (auto* transfer : {&probe.coarse, &probe.fine}) {
        if (*transfer) (*transfer)->staleness += 1;
      }
    }
    static_cast<ProbeShape&>(probe) = std::move(shape);
    site.probes.push_back(*same);
    old.erase(same);
  }
  for (const ProbeSlot slot : old) remove(slot);
}

void ProbeCache::invalidate(const RayScene& scene, std::span<const Aabb> boxes,
                            ParallelWork& work) {
  const WideBvh changes(boxes, 1);
  std::vector<std::pair<GridPoint, Site*>> moved;
  for (auto entry = sites_.begin(); entry != sites_.end();) {
    const GridPoint point = entry->first;
    // Something small changes nothing in a large site.
    const auto matters = [&](const Aabb& box) {
      const float size = 2 * glm::length(box.half_size()) / point.size();
      return size > 0.5F || (size > 0.1F && overlap(box, point.site())) ? 1.0F : 0.0F;
    };
    Site& site = entry->second;
    if (sum_within(changes, boxes, point.site().grown(1.5F * point.size()), matters) == 0) {
      ++entry;
    } else if (site.last_used + 2 >= update_ ||
               std::ranges::any_of(
                   site.probes, [&](ProbeSlot slot) { return last_used_[slot] + 2 >= update_; })) {
      moved.emplace_back(point, &site);
      ++entry;
    } else {
      replace(site, {});
      entry = sites_.erase(entry);
    }
  }
  std::vector<std::vector<ProbeShape>> shapes(moved.size());
  work.for_each(moved.size(),
                [&](std::size_t i) { shapes[i] = place_probes(scene, moved[i].first); });
  for (std::size_t i = 0; i < moved.size(); ++i) replace(*moved[i].second, std::move(shapes[i]));
  unlink_removed();

  work.for_each(probes_.size(), [&](std::size_t slot) {
    LightProbe& probe = probes_[slot];
    const auto share_of_view = [&](const Aabb& box) {
      const Vec3 way = box.center() - probe.position;
      const float size = glm::dot(box.half_size(), box.half_size());
      const float height = glm::dot(way, probe.normal()) +
                           glm::dot(box.half_size(), glm::abs(probe.normal())) + probe.size / 4;
      const float share = size / (size + glm::dot(way, way) + 1e-30F);
      return height > 0 && share > 1e-4F ? share : 0;  // Less would meet none of its rays.
    };
    for (auto* transfer : {&probe.coarse, &probe.fine}) {
      if (*transfer)
        (*transfer)->staleness += sum_within(changes, boxes, (*transfer)->reach, share_of_view);
    }
  });
}

void ProbeCache::invalidate_transfers(float staleness) {
  for (LightProbe& probe : probes_) {
    for (auto* transfer : {&probe.coarse, &probe.fine}) {
      if (*transfer) (*transfer)->staleness += staleness;
    }
  }
}

void ProbeCache::unlink_removed() {
  if (removed_.empty()) return;
  for (ProbeSlot slot = first_probe_slot; slot < probes_.size(); ++slot) {
    for (auto* transfer : {&probes_[slot].coarse, &probes_[slot].fine}) {
      if (!*transfer) continue;
      for (LightTransfer::Link& link : (*transfer)->links) {
        if (link.target < first_probe_slot || probes_[link.target].serial != 0) continue;
        link.target = slot;
        (*transfer)->staleness += 1.0F / bin_count;
      }
    }
  }
  vacant_.insert(vacant_.end(), removed_.begin(), removed_.end());
  removed_.clear();
}

std::size_t ProbeCache::trim(std::size_t bytes) {
  constexpr std::size_t bytes_of_site = sizeof(GridPoint) + sizeof(Site) + 4 * sizeof(void*);
  std::size_t held = 0;
  std::vector<std::pair<std::uint64_t, GridPoint>> idle;
  for (auto& [point, site] : sites_) {
    held += bytes_of_site;
    for (const ProbeSlot slot : site.probes) {
      held += probes_[slot].bytes();
      site.last_used = std::max(site.last_used, last_used_[slot]);
    }
    if (site.last_used < update_) idle.emplace_back(site.last_used, point);
  }
  if (held <= bytes) return held;
  std::ranges::sort(idle, {}, &std::pair<std::uint64_t, GridPoint>::first);
  // Somewhat more than must go, since unlinking visits all.
  for (auto next = idle.begin(); next != idle.end() && held > bytes - bytes / 8; ++next) {
    held -= bytes_of_site;
    for (const ProbeSlot slot : at(next->second)) {
      held -= probes_[slot].bytes();
      remove(slot);
    }
    sites_.erase(next->second);
  }
  unlink_removed();
  return held;
}

}  // namespace gnomon::detail
