#include "frame_plan.hpp"

namespace gnomon::detail {
namespace {

bool shows_light(const RenderSettings& settings) {
  return settings.view == View::lit || settings.view == View::cascades;
}

Features shading_features(const RenderSettings& settings, Features lights) {
  const bool ambient = settings.environment.intensity > 0;
  const bool shadows = has_any(lights, feature::any_shadows);
  return (lights & ~feature::sun_in_sky) | when(ambient, feature::ambient) |
         when(ambient && settings.environment.panorama, feature::panorama) |
         when(shadows && settings.shadows.filter == ShadowFilter::hard, feature::hard_shadows) |
         when(shadows && settings.shadows.filter == ShadowFilter::soft, feature::soft_shadows) |
         when(settings.fog.density > 0, feature::fog) |
         when(settings.view != View::lit, feature::debug_view);
}

Features post_features(const RenderSettings& settings) {
  const ToneMapper mapper = settings.tone_mapper;
  if (mapper == ToneMapper::none || !shows_light(settings)) return feature::to_display;
  return feature::to_display | when(mapper == ToneMapper::neutral, feature::neutral_tone) |
         when(mapper == ToneMapper::aces, feature::aces_tone) |
         when(mapper == ToneMapper::reinhard, feature::reinhard_tone) |
         when(settings.dither, feature::dither) | when(settings.bloom > 0, feature::bloom) |
         when(settings.exposure.metering == Metering::picture, feature::metered);
}

}  // namespace

FramePlan::FramePlan(const RenderSettings& settings, SceneFeatures scene)
    : lights(scene.lights),
      deferred(settings.pipeline == Pipeline::deferred),
      has_skybox(settings.environment.visible && shows_light(settings)),
      anti_aliasing(settings.anti_aliasing),
      shading(shading_features(settings, scene.lights)),
      skybox(settings.environment.panorama ? feature::panorama
                                           : scene.lights & feature::sun_in_sky),
      post(post_features(settings)),
      effects(when(deferred, feature::normal_target)) {
  occludes = deferred && settings.ambient_occlusion && has_any(shading, feature::ambient);
  keeps_radiance = !deferred || has_skybox || has_any(scene.materials, feature::blended) ||
                   has_any(post, feature::bloom | feature::metered) ||
                   !settings.hdr_effects.empty();
  const bool needs_faces =
      occludes || has_any(shading, feature::any_shadows) ||
      has_any(scene.materials, feature::occlusion_map | feature::custom_surface);
  gbuffer = when(needs_faces, feature::face_target) |
            when(has_any(scene.materials, feature::emissive), feature::emission_target);
  lighting =
      shading | gbuffer | when(!keeps_radiance, post) | when(occludes, feature::ambient_occlusion);
}

void ProgramRequests::add(gpu::ProgramVariants& host, Features features, CustomShader* shader) {
  if (shader != nullptr && !shader->belongs_in(features)) shader = nullptr;
  ++total_;
  if (!(shader != nullptr ? shader->has(host, features) : host.has(features))) {
    const bool late = deadline_ && std::chrono::steady_clock::now() > *deadline_;
    if (std::exchange(started_any_, true) && late) return;
  }
  const gpu::Program& program =
      shader != nullptr ? shader->program(host, features) : host.get(features);
  if (wait_) program.wait();
  ready_ += program.ready() ? 1 : 0;
}

void ProgramRequests::add_frame(Programs& programs, const FramePlan& plan,
                                const ModelVariants& models) {
  for (const auto& [variant, use] : models) {
    if (plan.deferred && !has_any(variant.features, feature::blended)) {
      add(programs.gbuffer, variant.features | plan.gbuffer, variant.shader);
    } else {
      add(programs.forward, variant.features | plan.shading, variant.shader);
    }
    if (!has_any(variant.features, feature::triangles)) continue;
    const Features caster = caster_features_of(variant.features) | feature::depth_only;
    if (has_any(plan.lights, feature::first_sun_casts))
      add(programs.caster, caster, variant.shader);
    if (has_any(plan.lights, feature::casting_lamps)) {
      add(programs.caster, caster | feature::linear_depth, variant.shader);
    }
  }
  if (has_any(plan.lights, feature::any_shadows)) add(programs.shadow_clear);
  if (plan.occludes) {
    add(programs.occlusion);
    add(programs.occlusion_blur);
  }
  if (plan.deferred) add(programs.lighting, plan.lighting);
  if (plan.has_skybox) add(programs.skybox, plan.skybox);
  if (has_any(plan.post, feature::metered)) add(programs.meter);
  if (has_any(plan.post, feature::bloom)) {
    add(programs.bloom, feature::bright_parts | (plan.post & feature::metered));
    add(programs.bloom);
  }
  if (plan.keeps_radiance) add(programs.tone_map, plan.post);
  if (plan.anti_aliasing == AntiAliasing::fxaa) add(programs.fxaa);
  if (plan.anti_aliasing == AntiAliasing::ssaa) add(programs.downsample);
}

}  // namespace gnomon::detail
