#include "gnomon/render/settings.hpp"

#include <fmt/core.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/light.hpp"

namespace gnomon {
namespace {

using detail::require_at_least;
using detail::require_between;
using detail::require_color;
using detail::require_listed;

void validate_shadows(const ShadowSettings& shadows) {
  // Every OpenGL 4.5 device has textures of the largest size.
  require_between("shadows.resolution", shadows.resolution, min_shadow_resolution,
                  max_shadow_resolution);
  require_between("shadows.cascades", shadows.cascades, 1, max_cascades);
  require_listed("shadows.fit", shadows.fit, ShadowFit::tight);
  require_listed("shadows.filter", shadows.filter, ShadowFilter::soft);
  require_between("shadows.lambda", shadows.lambda, 0, 1);
  if (shadows.distance) detail::require_positive("shadows.distance", *shadows.distance);
  require_between("shadows.budget_mib", shadows.budget_mib, 1, 65536);
  require_between("the number of shadows.splits", static_cast<double>(shadows.splits.size()), 0,
                  max_cascades - 1);
  float before = 0;
  for (std::size_t i = 0; i < shadows.splits.size(); ++i) {
    const float split = shadows.splits[i];
    if (!(split > before && split < 1)) {
      throw Error(fmt::format("shadows.splits[{}] is {:g}, but must be above {:g} and below 1", i,
                              split, before));
    }
    before = split;
  }
}

void validate_environment(const Environment& environment) {
  require_at_least("environment.intensity", environment.intensity, 0);
  require_color("environment.sky.zenith", environment.sky.zenith);
  require_color("environment.sky.horizon", environment.sky.horizon);
  require_color("environment.sky.ground", environment.sky.ground);
  detail::require_finite("environment.rotation", environment.rotation.radians());
  if (const auto& panorama = environment.panorama) {
    require_between("environment.panorama's width", panorama->size.width, 1, max_image_side);
    require_between("environment.panorama's height", panorama->size.height, 1, max_image_side);
    if (panorama->pixels.size() != panorama->size.area()) {
      throw Error("environment.panorama's pixels do not match its size");
    }
  }
}

}  // namespace

void RenderSettings::validate() const {
  require_listed("pipeline", pipeline, Pipeline::forward);
  require_listed("exposure.metering", exposure.metering, Metering::picture);
  require_listed("tone_mapper", tone_mapper, ToneMapper::reinhard);
  require_listed("anti_aliasing", anti_aliasing, AntiAliasing::ssaa);
  require_listed("view", view, View::lights);
  require_color("background", background);
  validate_environment(environment);
  require_at_least("fog.density", fog.density, 0);
  require_color("fog.color", fog.color);
  validate_shadows(shadows);
  require_between("exposure.stops", exposure.stops, -40, 40);
  require_between("bloom", bloom, 0, 1);
  for (std::size_t i = 0; i < effects.size(); ++i) {
    if (!effects[i].shader) throw Error(fmt::format("effects[{}] has no shader", i));
    effects[i].validate();
  }
  require_at_least("detail_tolerance", detail_tolerance, 0);
}

}  // namespace gnomon
