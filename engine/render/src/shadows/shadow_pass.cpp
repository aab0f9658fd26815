#include "shadows/shadow_pass.hpp"

#include <algorithm>

#include "shadows/cascade_fit.hpp"
#include "slots.hpp"

namespace gnomon::detail {
namespace {

/// One flat map of a wider cone would spend nearly all its texels at the rim.
constexpr Angle widest_single_map = degrees(78);

int map_count_of(const PlacedLight& light, const ShadowSettings& settings) {
  if (light.is_sun()) return light.light->cascades.value_or(settings.cascades);
  return light.light->type == LightType::spot && light.light->outer_cone <= widest_single_map ? 1
                                                                                              : 6;
}

/// Grows with the share of the picture that the light may cover. No lamp outranks a sun.
float importance_of(const PlacedLight& light, const CameraView& view) {
  if (light.is_sun()) return 16;
  const float distance = glm::distance(light.position, view.eye);
  return std::max(light.reach / (distance + light.reach / 4), 1e-30F);
}

/// How many texels from a point lookup.glsl and filter.glsl may read.
float lookup_reach(const Light& light, ShadowFilter filter) {
  return 3 + (contact_step + 2) + (max_normal_offset + 1) * light.normal_bias +
         (filter == ShadowFilter::soft ? max_penumbra : 0);
}

/// How deep a lamp's maps go. Unless its range says, a power of two, which seldom changes.
float depth_of_maps(const PlacedLight& lamp, const Aabb& bounds) {
  const float to_farthest =
      glm::length(glm::abs(bounds.center() - lamp.position) + bounds.half_size());
  const float lit = std::max(std::min(lamp.reach, to_farthest), 1e-12F);
  return std::min(lamp.light->range, std::exp2(std::ceil(std::log2(lit))));
}

bool may_overlap(const CameraView& view, const Corners& corners) {
  return std::ranges::all_of(view.planes, [&](const Vec4& plane) {
    return std::ranges::any_of(corners,
                               [&](Vec3 corner) { return glm::dot(plane, Vec4(corner, 1)) >= 0; });
  });
}

template <class Refresh>
void aim_faces(const ShadowPass::Inputs& inputs, const PlacedLight& lamp, int resolution,
               std::span<ShadowMap> maps, const Refresh& refresh) {
  const bool six_faces = maps.size() == 6;
  // Each face sees a little past its edges, so that no filter needs its neighbour.
  const float margin = std::min(inputs.settings.filter == ShadowFilter::soft ? max_penumbra : 3.0F,
                                resolution / 8.0F);
  const float tangent = six_faces ? 1 : std::max(std::tan(lamp.light->outer_cone.radians()), 1e-4F);
  const float zoom = (1 - 2 * margin / resolution) / tangent;
  const float depth = depth_of_maps(lamp, inputs.drawables.bounds());

  for (int i = 0; i < std::ssize(maps); ++i) {
    Vec3 axis(0);
    axis[i / 2] = i % 2 == 0 ? 1 : -1;
    const ShadowView view{.basis = light_basis(six_faces ? axis : lamp.direction),
                          .anchor = lamp.position,
                          .scale = {zoom, zoom, 1 / depth},
                          .perspective = true,
                          .resolution = resolution};
    maps[i].slice = {0, depth, depth};
    maps[i].in_use = may_overlap(inputs.view, view.corners());
    refresh(maps[i], view, maps[i].in_use ? CellMask(CellMask::whole) : CellMask());
  }
}

}  // namespace

const CameraView& ShadowPass::choose_split_view(const Inputs& inputs) {
  const DVec3 origin = inputs.drawables.origin();
  if (inputs.frozen && split_origin_ && split_range_) {
    split_view_.eye += *split_origin_ - origin;
  } else {
    split_view_ = inputs.view;
    split_range_.reset();
  }
  split_origin_ = origin;
  return split_view_;
}

void ShadowPass::run(const Inputs& inputs, ActiveLights& lights, ShadowCache& cache,
                     CasterPass& casters, Programs& programs) try {
  const auto refresh = [&](ShadowMap& map, const ShadowView& view, CellMask needed) {
    if (std::exchange(map.view, view) != view) map.valid = {};
    needed.remove(map.valid);
    map.redrawn = !needed.empty();
    if (!map.redrawn) return;
    casters.plan(inputs.drawables, view, cache.atlas().place_of(map.tile), needed,
                 map.valid.empty(), cache.atlas().keeps_tints());
    map.valid.add(needed);
  };
  maps_.clear();
  if (!split_range_ && !lights.suns().empty() && lights.suns().front().casts)
    measure_depths(inputs);
  make_claims(inputs, lights.all(), cache);
  cache.assign(claims_, lights.all(), view_id_);
  for (const ShadowClaim& claim : claims_) {
    PlacedLight& light = lights.all()[claim.light];
    const std::span<ShadowMap> maps = cache.maps_of(light, view_id_);
    if (light.is_sun()) {
      aim_cascades(inputs, light, claim.resolution, maps, std::cref(refresh));
    } else {
      aim_faces(inputs, light, claim.resolution, maps, refresh);
    }
    light.first_map = maps_.size();
    light.map_count = maps.size();
    for (int i = 0; i < claim.map_count; ++i) {
      maps_.push_back({&maps[i], cache.atlas().place_of(maps[i].tile),
                       inputs.drawables.graph().handle(light.node), i});
    }
  }
  casters.draw(cache.atlas(), programs);
} catch (...) {
  skip(cache, casters);  // Cells were marked as drawn that were not.
  throw;
}

void ShadowPass::skip(ShadowCache& cache, CasterPass& casters) {
  maps_.clear();
  cache.configure(0, 0);
  casters.release();
}

void ShadowPass::measure_depths(const Inputs& inputs) {
  const std::span<const std::uint32_t> visible = inputs.visible.nodes();
  if (inputs.drawables.bounds().empty()) {
    split_range_ = DepthRange();
  } else if (inputs.view.perspective) {
    split_range_ = shadowed_range(inputs.drawables, visible, inputs.view, inputs.settings);
  } else {
    split_range_ = orthographic_.measure(inputs.drawables, visible, inputs.view, inputs.settings);
  }
}

void ShadowPass::make_claims(const Inputs& inputs, std::span<const PlacedLight> lights,
                             ShadowCache& cache) {
  const ShadowSettings& settings = inputs.settings;
  claims_.clear();
  int page_size = 0;
  for (std::uint32_t i = 0; i < lights.size(); ++i) {
    const PlacedLight& light = lights[i];
    if (!light.casts) continue;
    const int resolution = light.light->shadow_resolution.value_or(settings.resolution);
    page_size = std::max(page_size, resolution);
    const bool has_receivers =
        light.is_sun() ? split_range_->from < split_range_->to
                       : light.in_view && light.volume.touches(inputs.drawables.bounds());
    if (has_receivers && !inputs.drawables.bounds().empty()) {
      claims_.push_back(
          {i, map_count_of(light, settings), resolution, importance_of(light, inputs.view)});
    }
  }

  const std::int64_t texels = std::int64_t{settings.budget_mib} << 19;
  const auto pages_of = [&](std::int64_t side) {
    return texels / std::max<std::int64_t>(side * side, 1);
  };
  while (pages_of(page_size) == 0) page_size /= 2;
  const auto pages = static_cast<int>(
      std::min<std::int64_t>(pages_of(page_size), gpu::capabilities().texture_layers));
  cache.configure(page_size, pages);
  share_shadow_budget(claims_, page_size, pages);
}

void ShadowPass::aim_cascades(const Inputs& inputs, const PlacedLight& sun, int resolution,
                              std::span<ShadowMap> maps, const Refresh& refresh) const {
  const ShadowSettings& settings = inputs.settings;
  const Aabb bounds = settings.fit == ShadowFit::stable ? settled_bounds(inputs.drawables)
                                                        : inputs.drawables.bounds();
  const auto count = static_cast<int>(maps.size());
  const bool given_splits = count > 1 && std::ssize(settings.splits) == count - 1;
  for (int i = 0; i < count; ++i) {
    maps[i].slice = split_view_.perspective || given_splits
                        ? cascade_slice(*split_range_, i, count, split_view_, settings)
                        : orthographic_.slice(i, count, settings);
    maps[i].in_use = maps[i].slice.extent > 0;
    const FittedCascade fitted = fit_cascade(
        {maps[i].slice, sun.direction, resolution, lookup_reach(*sun.light, settings.filter),
         settings.fit, settings.filter == ShadowFilter::soft},
        split_view_, bounds, inputs.drawables.origin());
    const CellMask needed = inputs.frozen ? CellMask(CellMask::whole) : fitted.needed;
    refresh(maps[i], fitted.view, maps[i].in_use ? needed : CellMask());
  }
}

}  // namespace gnomon::detail
