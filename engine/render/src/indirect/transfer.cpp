#include "indirect/transfer.hpp"

#include <numbers>
#include <utility>

#include "indirect/light_choice.hpp"

namespace gnomon::detail {
namespace {

struct RayBudget {
  int side;  // Of the rays in one bin.
  int aimed_rays;
  /// A ray's end is served by probes about this many times smaller than its length.
  float fineness;

  int rays() const { return bin_count * side * side; }
};

// Noise shows on large, even surfaces, and not on small or curved ones.
RayBudget budget_of(TransferKind kind, const ProbeShape& probe) {
  if (kind == TransferKind::coarse) return {1, 8, 2.5F};
  const float evenness = probe.bend > 0.5F ? probe.area / 2 : probe.area;
  const int side = evenness > 0.55F ? 4 : evenness > 0.3F ? 3 : 2;
  return {side, 8 * side * side, 4};
}

/// Roberts's sequence, whose first few points are as evenly spread as any number.
Vec3 spread_point(int index, Vec3 start) {
  return glm::fract(start + static_cast<float>(index) * Vec3(0.8191725F, 0.6710436F, 0.5497005F));
}

/// One probe's rays, between tracing them and linking their ends to probes.
class Gathering {
 public:
  void trace(const TransferTask& task, const ProbeShape& probe);
  /// Those that its rays ended in.
  std::span<const GridPoint> sites() const { return sites_; }
  LightTransfer link(const ProbeCache& cache, ProbeSlot own_slot) const;

 private:
  struct End {
    Vec3 position;
    Vec3 normal;
    Vec3 to_probe;
    Vec3 weight;
    int level;
    int bin;
  };

  void trace_bin(int bin);
  void follow(const TracedRay& ray, const InstanceHit& hit, int bin, float weight);
  void aim_at_emitters();
  /// The share of an emitter's light that aimed rays bring, and chance hits leave to them. It is
  /// the power heuristic of Veach and Guibas, "Optimally Combining Sampling Techniques", 1995.
  float aimed_share(const Emitters::Emitter& emitter, float distance, float cosine) const {
    const float solid_angle = emitter.area * std::abs(cosine) / (distance * distance);
    const float ratio = 2 * std::numbers::pi_v<float> * static_cast<float>(budget_.aimed_rays) /
                        static_cast<float>(budget_.rays()) / (solid_angle + 1e-6F);
    return ratio * ratio / (1 + ratio * ratio);
  }

  const RayScene* scene_ = nullptr;
  const Emitters* emitters_ = nullptr;
  const ProbeShape* probe_ = nullptr;
  TransferKind kind_ = TransferKind::coarse;
  RayBudget budget_{};
  Vec3 shift_{0};  // Of its random numbers, so that neighbours err in different ways.

  std::vector<End> ends_;  // By rising bin.
  std::vector<GridPoint> sites_;
  Bins<Vec3> emitted_{};
  Bins<Vec3> unlit_{};
  Bins<float> open_{};
  Aabb reach_;
};

void Gathering::trace(const TransferTask& task, const ProbeShape& probe) {
  scene_ = &task.scene;
  emitters_ = &task.emitters;
  probe_ = &probe;
  kind_ = task.kind;
  budget_ = budget_of(task.kind, probe);
  budget_.fineness *= task.detail;
  const std::uint64_t seed = mix_hash(hash_of(probe.position), hash_of(probe.normal()));
  shift_ = {unit_float(seed), unit_float(seed << 20), unit_float(seed << 40)};
  reach_ = Aabb{probe.position, probe.position}.grown(probe.size);
  ends_.reserve(budget_.rays());
  for (int bin = 0; bin < bin_count; ++bin) trace_bin(bin);
  aim_at_emitters();
}

void Gathering::trace_bin(int bin) {
  const int side = budget_.side;
  const auto point_of = [&](int ray) {
    const Vec2 jitter = spread_point(bin * side * side + ray, shift_);
    const glm::ivec2 stratum(ray % side, ray / side);
    return octahedron_at(place_in_bin(bin, (Vec2(stratum) + jitter) / static_cast<float>(side)));
  };
  // The cosine times the solid angle.
  const auto weight_of = [](Vec3 point) {
    return (point.z + 1e-6F) / (glm::dot(point, point) * glm::dot(point, point));
  };
  float total = 0;
  for (int i = 0; i < side * side; ++i) total += weight_of(point_of(i));

  // Rays leave from all over the probe's surface, so that it holds that surface's mean.
  const auto& samples = probe_->samples;
  for (int i = 0; i < side * side; ++i) {
    const Vec3 point = point_of(i);
    const float chance = spread_point(bin * side * side + i, shift_).z;
    const auto& sample = samples[static_cast<std::size_t>(chance * 0.9999F * samples.size())];
    TracedRay ray{sample.position, probe_->axes * glm::normalize(point)};
    if (glm::dot(ray.direction, sample.normal) <= 0.01F)
      ray.origin = probe_->position + probe_->normal() * (probe_->lift * probe_->size);
    if (const auto hit = scene_->nearest(ray)) {
      follow(ray, *hit, bin, weight_of(point) / total);
    } else {
      open_[bin] += weight_of(point) / total;
      reach_.include(ray.at(1e18F));
    }
  }
}

void Gathering::follow(const TracedRay& ray, const InstanceHit& hit, int bin, float weight) {
  const TracedInstance& instance = scene_->instance(hit.instance);
  const TracedMaterial& material = *instance.material;
  const Vec3 position = ray.at(hit.distance);
  const bool is_drawn = hit.front || material.double_sided();
  const Vec3 front = scene_->normal_at(hit);
  reach_.include(position);
  if (material.unlit() && is_drawn) {
    unlit_[bin] += weight * Vec3(scene_->color_at(hit));
    return;
  }
  if (material.emits() && is_drawn) {
    const Emitters::Emitter* emitter = emitters_->at(hit);
    emitted_[bin] += material.emission_at(*instance.mesh, hit) * weight *
                     (emitter != nullptr
                          ? 1 - aimed_share(*emitter, hit.distance, glm::dot(front, ray.direction))
                          : 1);
  }
  const int level = std::max(std::ilogb(std::max(probe_->size, hit.distance / budget_.fineness)),
                             finest_level_at(position));
  // No probe is on the back of a face, so a normal of 0 finds none.
  const Vec3 normal = front * (hit.front ? 1.0F : is_drawn ? -1.0F : 0.0F);
  // The step back along a short ray must end before its start, which may be on a thin wall.
  const float step = std::min(hit.distance / std::ldexp(2 * viewer_step, level), 1.0F);
  ends_.push_back(
      {position, normal, -ray.direction * step, weight * scene_->albedo_at(hit), level, bin});
  const GridPoint site = GridPoint::site_at(position, level);
  const auto recent = std::span(sites_).last(std::min<std::size_t>(sites_.size(), 16));
  if (std::ranges::find(recent, site) == recent.end()) sites_.push_back(site);
}

void Gathering::aim_at_emitters() {
  const std::span<const Emitters::Emitter> all = emitters_->all();
  LightChoice choice;
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    const Vec3 way = all[i].center - probe_->position;
    const float distance = glm::length(way) + all[i].radius + probe_->size / 2;
    const float height = glm::dot(way, probe_->normal()) + all[i].radius + probe_->size / 4;
    choice.add(i, all[i].piece->luminance * all[i].area * aimed_share(all[i], distance, 0.3F) *
                      height / (distance * distance * distance));
  }
  choice.for_each_ray(budget_.aimed_rays, [&](int ray, std::uint32_t i, float factor) {
    const auto& from = probe_->samples[ray % probe_->samples.size()];
    const Emitters::Sample to = Emitters::sample(*scene_, all[i], spread_point(ray, shift_));
    const TracedRay way = TracedRay::between(from.position, to.position);
    const float facing = -glm::dot(way.direction, to.area_vector);
    // The sample stands for a patch, which bounds the light of something close by.
    const float patch = probe_->size * probe_->size / 32;
    const float share = std::max(glm::dot(way.direction, from.normal), 0.0F) *
                        (to.double_sided ? std::abs(facing) : std::max(facing, 0.0F)) /
                        (std::numbers::pi_v<float> * (way.length * way.length + patch));
    if (!(share > 0) || to.radiance == Vec3(0) || scene_->blocked(way)) return;
    const int bin = bin_towards(way.direction * probe_->axes);
    emitted_[bin] +=
        to.radiance *
        (share * factor * aimed_share(all[i], way.length, facing / glm::length(to.area_vector)) /
         upward_shares()[bin]);
    reach_.include(to.position);
  });
}

LightTransfer Gathering::link(const ProbeCache& cache, ProbeSlot own_slot) const {
  LightTransfer transfer{.reach = reach_};
  std::vector<LightTransfer::Link> links;
  std::ptrdiff_t first_of_bin = 0;
  auto end = ends_.begin();
  for (std::uint32_t bin = 0; bin < bin_count; ++bin) {
    const bool is_fine = kind_ == TransferKind::fine;
    const auto add = [&](ProbeSlot target, Vec3 weight) {
      if (weight == Vec3(0)) return;
      auto same = std::find_if(links.begin() + first_of_bin, links.end(),
                               [&](const auto& each) { return each.target == target; });
      if (same == links.end()) same = links.insert(same, {Vec3(0), target, is_fine ? bin : 0});
      same->weight += is_fine ? weight : weight * upward_shares()[bin];
    };
    if (is_fine) first_of_bin = std::ssize(links);
    add(emission_slot, emitted_[bin]);
    add(unlit_slot, unlit_[bin]);
    // A surface too small to have a probe is taken to be lit as this one is. That cannot leak.
    for (; end != ends_.end() && std::cmp_equal(end->bin, bin); ++end) {
      add(cache.find(end->level, end->position, end->normal, end->to_probe).value_or(own_slot),
          end->weight);
    }
    transfer.sky[bin] = static_cast<std::uint8_t>(std::lround(open_[bin] * 255));
  }
  transfer.links.assign(links.begin(), links.end());
  return transfer;
}

}  // namespace

int rays_of(TransferKind kind) { return budget_of(kind, {.area = 1}).rays(); }

void trace_transfers(const TransferTask& task, ProbeCache& cache, std::span<const ProbeSlot> slots,
                     ParallelWork& work) {
  const std::size_t batch_size =
      std::size_t{1 << 17} / rays_of(task.kind);  // It bounds the memory.
  std::vector<GridPoint> sites;
  for (std::size_t first = 0; first < slots.size(); first += batch_size) {
    const auto batch = slots.subspan(first, std::min(batch_size, slots.size() - first));
    std::vector<Gathering> gatherings(batch.size());
    work.for_each(batch.size(), [&](std::size_t i) { gatherings[i].trace(task, cache[batch[i]]); });
    sites.clear();
    for (const Gathering& each : gatherings)
      sites.insert(sites.end(), each.sites().begin(), each.sites().end());
    cache.place(task.scene, sites, work);
    work.for_each(batch.size(), [&](std::size_t i) {
      transfer_of(cache[batch[i]], task.kind) = gatherings[i].link(cache, batch[i]);
    });
  }
}

}  // namespace gnomon::detail
