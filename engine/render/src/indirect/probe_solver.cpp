#include "indirect/probe_solver.hpp"

#include <chrono>
#include <numbers>

#include "indirect/denoise.hpp"
#include "indirect/probe_tile.hpp"

namespace gnomon::detail {
namespace {

/// Probes further from a shown one give their direct light only.
constexpr int most_hops = 3;
constexpr int bounces = 16;
/// About what a probe takes in the cache, with a coarse transfer, and what a fine one adds.
constexpr std::size_t coarse_bytes = 2000;
constexpr std::size_t fine_bytes = 4000;

// While things keep moving, a transfer waits until it is this stale, and grows staler as it waits.
constexpr float tolerable_staleness = 0.03F;
constexpr float ageing = 0.002F;

struct GeometryChange {
  std::vector<Aabb> boxes;
  float of_glow = 0;  // How stale it makes every transfer, since a glow may be seen from anywhere.
};

GeometryChange change_between(const TracedGeometry& before, const TracedGeometry& now) {
  GeometryChange change;
  const auto note = [&](const TracedInstance& instance, bool only_moved) {
    change.boxes.push_back(instance.bounds());
    if (instance.material->emits())
      change.of_glow = std::max(change.of_glow, only_moved ? ageing : tolerable_staleness);
  };
  auto old = before.instances.begin();
  for (const TracedInstance& instance : now.instances) {
    for (; old != before.instances.end() && old->id < instance.id; ++old) note(*old, false);
    const bool stays = old != before.instances.end() && old->id == instance.id;
    if (!stays || *old != instance) {
      const bool only_moved = stays && old->material == instance.material;
      note(instance, only_moved);
      if (stays) note(*old, only_moved);
    }
    if (stays) ++old;
  }
  for (; old != before.instances.end(); ++old) note(*old, false);
  return change;
}

}  // namespace

void ProbeSolver::follow_geometry(const ProbeRequest& request) {
  const bool same_mode = std::exchange(live_, request.live) == request.live;
  tolerated_staleness_ = 0;
  // A short budget also has fewer probes at the ends of the rays.
  const float detail = std::min(std::sqrt(static_cast<float>(request.budget) / (96 << 20)), 1.0F);
  if (std::exchange(detail_, detail) != detail) cache_.clear();
  if (scene_ && scene_->geometry() == request.geometry && same_mode) return;
  const std::shared_ptr<const TracedGeometry> before = scene_ ? scene_->geometry() : nullptr;
  scene_.emplace(request.geometry);
  emitters_.update(*scene_);
  ++lighting_version_;
  if (!before || !live_ || !same_mode || before->origin != request.geometry->origin)
    return cache_.clear();
  const GeometryChange change = change_between(*before, *request.geometry);
  cache_.invalidate(*scene_, change.boxes, work_);
  if (change.of_glow > 0) cache_.invalidate_transfers(change.of_glow);
  tolerated_staleness_ = tolerable_staleness;
}

bool ProbeSolver::choose_shown(Network& network, const CameraView& camera, std::size_t budget) {
  const bool is_coarsest = std::ranges::all_of(network.cells, [&](const SelectedCell& cell) {
    return cell.point.level == network.cells.front().point.level;
  });
  // A cell has a probe or two of its own, so this spares placing far too many.
  if (!is_coarsest && network.cells.size() * ProbeField::bytes_per_probe > budget) return false;
  std::vector<GridPoint> sites;
  for (const SelectedCell& cell : network.cells) {
    for (int corner = 0; corner < 8; ++corner) sites.push_back(cell.point.corner(corner));
  }
  cache_.place(*scene_, sites, work_);

  network.shown.clear();
  network.is_fine.clear();
  std::vector<std::uint32_t> place_of_slot(cache_.slot_count(), no_index);
  for (std::size_t i = 0; i < sites.size(); ++i) {
    for (const ProbeSlot slot : cache_.at(sites[i])) {
      if (place_of_slot[slot] == no_index) {
        place_of_slot[slot] = network.shown.size();
        network.shown.push_back(slot);
        network.is_fine.push_back(false);
      }
      const LightProbe& probe = cache_[slot];
      const Vec3 away =
          camera.perspective ? glm::normalize(probe.position - camera.eye) : camera.forward;
      const bool faces_away = glm::dot(away, probe.normal()) > (probe.bend > 0 ? 0.9F : 0.3F);
      if (network.cells[i / 8].seen && !faces_away) network.is_fine[place_of_slot[slot]] = true;
    }
  }
  return is_coarsest || network.shown.size() * (coarse_bytes + ProbeField::bytes_per_probe) +
                                std::ranges::count(network.is_fine, true) * fine_bytes <=
                            budget;
}

void ProbeSolver::renew(std::vector<ProbeSlot> slots, TransferKind kind) {
  const auto urgency = [&](ProbeSlot slot) {
    const std::optional<LightTransfer>& transfer = transfer_of(cache_[slot], kind);
    return transfer ? transfer->staleness : std::numeric_limits<float>::infinity();
  };
  std::erase_if(slots, [&](ProbeSlot slot) {
    if (urgency(slot) == 0) return true;
    if (urgency(slot) >= tolerated_staleness_) return false;
    transfer_of(cache_[slot], kind)->staleness += ageing;
    return left_stale_ = true;
  });
  std::ranges::stable_sort(slots, std::greater(), urgency);
  // Half of what is left, so that the later hops get theirs.
  const std::ptrdiff_t missing = std::ranges::count_if(
      slots, [&](ProbeSlot slot) { return !transfer_of(cache_[slot], kind); });
  const std::ptrdiff_t stale =
      std::min(std::ssize(slots) - missing, stale_rays_ / 2 / rays_of(kind));
  stale_rays_ -= stale * rays_of(kind);
  left_stale_ = left_stale_ || missing + stale < std::ssize(slots);
  slots.resize(missing + stale);
  trace_transfers({*scene_, emitters_, kind, detail_}, cache_, slots, work_);
}

void ProbeSolver::follow_links(Network& network, std::size_t budget) {
  std::vector<bool> is_listed(first_probe_slot, true);
  const auto list = [&](ProbeSlot slot) {
    is_listed.resize(cache_.slot_count());
    if (!is_listed[slot]) network.all.push_back(slot);
    is_listed[slot] = true;
  };
  const auto list_targets = [&](const std::optional<LightTransfer>& transfer) {
    for (const LightTransfer::Link& link : transfer->links) list(link.target);
  };

  std::vector<ProbeSlot> fine;
  for (std::size_t i = 0; i < network.shown.size(); ++i) {
    if (network.is_fine[i]) fine.push_back(network.shown[i]);
  }
  renew(fine, TransferKind::fine);
  for (const ProbeSlot slot : fine) list_targets(cache_[slot].fine);
  for (std::size_t i = 0; i < network.shown.size(); ++i) {
    if (!network.is_fine[i]) list(network.shown[i]);
  }
  for (int hop = 0; hop < most_hops && (hop == 0 || 2 * network.all.size() * coarse_bytes < budget);
       ++hop) {
    const std::vector<ProbeSlot> next(network.all.begin() + network.gathering, network.all.end());
    network.gathering = network.all.size();
    renew(next, TransferKind::coarse);
    for (const ProbeSlot slot : next) list_targets(cache_[slot].coarse);
  }
  for (const ProbeSlot slot : fine) list(slot);
}

std::vector<Vec3> ProbeSolver::solve(const Network& network, const SkyMap& sky) {
  std::vector<Vec3> light(cache_.slot_count(), Vec3(0));
  light[emission_slot] = Vec3(1);
  light[unlit_slot] = Vec3(lighting_.unlit_scale);
  work_.for_each(network.all.size(), [&](std::size_t i) {
    LightProbe& probe = cache_[network.all[i]];
    cache_.touch(network.all[i]);
    if (std::exchange(probe.lit_by, lighting_version_) != lighting_version_)
      probe.direct = lighting_.direct_light(*scene_, probe);
    Vec3& sum = light[network.all[i]] = probe.direct;
    if (i >= network.gathering) return;
    const Bins<Vec3> above = sky.above(probe);
    for (int bin = 0; bin < bin_count; ++bin)
      sum += above[bin] * (upward_shares()[bin] * static_cast<float>(probe.coarse->sky[bin]) / 255);
  });

  // Jacobi's iteration, whose result does not depend on the order of the probes.
  const std::vector<Vec3> given = light;
  std::vector<Vec3> next = light;
  for (int bounce = 0; bounce < bounces; ++bounce) {
    work_.for_each(network.gathering, [&](std::size_t i) {
      Vec3 sum = given[network.all[i]];
      for (const LightTransfer::Link& link : cache_[network.all[i]].coarse->links)
        sum += link.weight * light[link.target];
      next[network.all[i]] = sum;
    });
    std::swap(light, next);
  }
  return light;
}

Vec2 ProbeSolver::meter(const CellSelection& selection, Vec3 eye, const ProbeField& field,
                        std::span<const ProbeTile> tiles) const {
  Vec2 sum(0);
  float count = 1e-20F;
  for (const auto& [position, normal] : selection.seen_points()) {
    if (normal == Vec3(0)) continue;
    const int level = std::clamp(std::ilogb(field.spacing.at(glm::distance(position, eye))),
                                 field.levels.x, field.levels.y);
    const auto slot = cache_.find(level, position, normal, glm::normalize(eye - position));
    const auto tile = slot ? field.tile_of.find(cache_[*slot].serial) : field.tile_of.end();
    if (!slot || tile == field.tile_of.end()) continue;
    const Vec4 around = own_light(tiles[tile->second]);
    sum += Vec2(luminance_of(cache_[*slot].direct) + around.a * field.sky) +
           Vec2(0, luminance_of(around));
    ++count;
  }
  return sum * (std::numbers::pi_v<float> / count);
}

ProbeResult ProbeSolver::update(const ProbeRequest& request, const ProbeField* previous) try {
  const auto start = std::chrono::steady_clock::now();
  cache_.begin_update();
  follow_geometry(request);
  if (lighting_ != request.lighting) {
    lighting_ = request.lighting;
    ++lighting_version_;
  }
  constexpr std::ptrdiff_t live_rays_a_thread = 400'000;
  stale_rays_ = live_ ? live_rays_a_thread * std::min(WorkerPool::shared().thread_count(), 4)
                      : std::numeric_limits<std::ptrdiff_t>::max();
  // A window's first light is coarse, so that it comes soon.
  left_stale_ = live_ && previous == nullptr;

  const CellSelection selection(*scene_, request.view, work_);
  auto field = std::make_shared<ProbeField>();
  field->origin = request.geometry->origin;
  field->openness = selection.openness();
  field->spacing = CellSpacing::of(request.view.camera).times(left_stale_ ? 3 : 1);
  // The probes that are shown get half of the budget, and those that light them the rest.
  Network network{selection.cells(field->spacing)};
  while (!choose_shown(network, request.view.camera, request.budget / 2)) {
    field->spacing = field->spacing.times(1.4F);
    network.cells = selection.cells(field->spacing);
  }
  follow_links(network, request.budget / 2);

  const SkyMap sky(lighting_);
  field->sky = sky.mean();
  const std::vector<Vec3> light = solve(network, sky);
  std::vector<ProbeTile> tiles(network.shown.size());
  work_.for_each(tiles.size(), [&](std::size_t i) {
    const LightProbe& probe = cache_[network.shown[i]];
    tiles[i] = shade_probe(probe, network.is_fine[i], light, sky.above(probe));
  });
  denoise(cache_, network.shown, network.is_fine, tiles, work_);
  pack_field(cache_, network.cells, network.shown, tiles, previous, work_, *field);
  field->mean_lux = meter(selection, request.view.camera.eye, *field, tiles);

  const std::size_t of_field = tiles.size() * ProbeField::bytes_per_probe;
  const std::size_t bytes =
      of_field + cache_.trim(request.budget - std::min(of_field, request.budget));
  return {std::move(field),       !left_stale_, selection.nearest(),
          work_.take_ray_count(), bytes,        std::chrono::steady_clock::now() - start};
} catch (...) {
  scene_.reset();  // The next update starts afresh.
  throw;
}

}  // namespace gnomon::detail
