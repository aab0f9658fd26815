// The one list of each setting, from which validation, scene files and the debug panel work. Scene
// files outlive releases, so a name or a word here may be added but never changed.

#include "gnomon/render/settings.hpp"

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/core/internal/require.hpp"
#include "gnomon/scene/detail/descriptions.hpp"
#include "gnomon/scene/light.hpp"

namespace gnomon {
namespace {

void validate_splits(const std::vector<float>& splits) {
  detail::require_between("the number of shadows.splits", static_cast<double>(splits.size()), 0,
                          max_cascades - 1);
  float before = 0;
  for (std::size_t i = 0; i < splits.size(); ++i) {
    if (!(splits[i] > before && splits[i] < 1)) {
      throw Error(fmt::format("shadows.splits[{}] is {:g}, but must be above {:g} and below 1", i,
                              splits[i], before));
    }
    before = splits[i];
  }
}

void validate_panorama(const HdrImage& panorama) {
  detail::require_between("environment.panorama's width", panorama.size.width, 1, max_image_side);
  detail::require_between("environment.panorama's height", panorama.size.height, 1, max_image_side);
  if (panorama.pixels.size() != panorama.size.area()) {
    throw Error("environment.panorama's pixels do not match its size");
  }
}

}  // namespace

void describe(Fields& field, Sky& sky) {
  field("zenith", sky.zenith, {.opaque = true});
  field("horizon", sky.horizon, {.opaque = true});
  field("ground", sky.ground, {.opaque = true});
}

/// Without the panorama, which is a file.
void describe(Fields& field, Environment& environment) {
  const bool panorama = environment.panorama != nullptr;
  field("intensity", environment.intensity, {.min = 0, .slider = 100});
  field("rotation", environment.rotation, {.slider = 180, .applies = panorama});
  field("visible", environment.visible, {.help = "Draws it instead of the plain background."});
  field("sky", environment.sky, {.applies = !panorama});
}

void describe(Fields& field, Fog& fog) {
  field("density", fog.density, {.min = 0, .unit = "/ m"});
  field("color", fog.color, {.opaque = true});
}

void describe(Fields& field, ShadowSettings& shadows) {
  field("enabled", shadows.enabled);
  // Every OpenGL 4.5 device has textures of the largest size.
  field("resolution", shadows.resolution,
        {.min = min_shadow_resolution, .max = max_shadow_resolution, .powers_of_two = true});
  field("filter", shadows.filter, {"hard", "filtered", "soft"});
  field("fit", shadows.fit, {"stable", "tight"});
  field("distance", shadows.distance,
        {.min = 0,
         .unit = "m",
         .help = "Unset, shadows reach as far as objects do.",
         .above_min = true,
         .first = 100});
  field("budget_mib", shadows.budget_mib,
        {.min = 1, .max = 65536, .unit = "MiB", .powers_of_two = true});
  field("cascades", shadows.cascades, {.min = 1, .max = max_cascades});
  field("lambda", shadows.lambda,
        {.min = 0,
         .max = 1,
         .help = "From even splits (0) to logarithmic ones (1), which favour what is near.",
         .applies = shadows.splits.empty()});
  field("splits", shadows.splits, {.applies = false});  // The panel has its own rows for them.
}

void describe(Fields& field, Exposure& exposure) {
  field("metering", exposure.metering, {"manual", "lights", "picture"});
  field("stops", exposure.stops, {.min = -40, .max = 40, .slider = 8});
  const bool metered = exposure.metering == Metering::picture;
  field("adaptation", exposure.adaptation, {.min = 0, .slider = 5, .applies = metered});
  field("limit", exposure.limit,
        {.min = 0,
         .max = std::numeric_limits<double>::infinity(),
         .unit = "stops",
         .slider = 12,
         .first = 4,
         .applies = metered});
}

void describe(Fields& field, RenderSettings& settings) {
  field("pipeline", settings.pipeline, {"deferred", "forward"}, {.group = "header"});
  field("view", settings.view,
        {"lit", "albedo", "normal", "depth", "cascades", "lights", "indirect", "probes"},
        {.group = "header"});
  field("tone_mapper", settings.tone_mapper, {"none", "neutral", "aces", "reinhard", "agx"});
  const bool mapped = settings.tone_mapper != ToneMapper::none;
  field("bloom", settings.bloom, {.min = 0, .max = 1, .applies = mapped});
  field("dither", settings.dither, {.applies = mapped});
  field("anti_aliasing", settings.anti_aliasing, {"none", "fxaa", "ssaa", "taa"});
  field("render_scale", settings.render_scale, {.min = 0.25, .max = 1});
  field("ambient_occlusion", settings.ambient_occlusion,
        {.applies = settings.pipeline == Pipeline::deferred});
  field("indirect_light", settings.indirect_light, {.group = "indirect"});
  field("indirect_budget_mib", settings.indirect_budget_mib,
        {.min = 1, .max = 1024, .unit = "MiB", .powers_of_two = true, .group = "indirect"});
  field("background", settings.background, {.applies = !settings.environment.visible});
  field("detail_tolerance", settings.detail_tolerance, {.min = 0, .unit = "px"});
  field("point_budget", settings.point_budget, {.min = 1000, .max = 1e9, .slider = 2e7});
  field("eye_dome_lighting", settings.eye_dome_lighting, {.min = 0, .max = 100, .slider = 4});
  field("gpu_transitions", settings.gpu_transitions);
  field("exposure", settings.exposure, {.applies = mapped});
  field("environment", settings.environment);
  field("fog", settings.fog);
  field("shadows", settings.shadows, {.group = "shadows"});
  field("effects", settings.effects, {.applies = false, .validates_itself = true});
  field("hdr_effects", settings.hdr_effects, {.applies = false, .validates_itself = true});
}

void RenderSettings::validate() const {
  validate_splits(shadows.splits);
  detail::validate_fields(detail::described(*this), "");
  if (environment.panorama) validate_panorama(*environment.panorama);
  for (const auto& [name, list] :
       {std::pair("effects", &effects), std::pair("hdr_effects", &hdr_effects)}) {
    for (std::size_t i = 0; i < list->size(); ++i) {
      if (!(*list)[i].shader) throw Error(fmt::format("{}[{}] has no shader", name, i));
      (*list)[i].validate();
    }
  }
}

}  // namespace gnomon
