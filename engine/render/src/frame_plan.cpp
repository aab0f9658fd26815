#include "frame_plan.hpp"

#include "lights/active_lights.hpp"

namespace gnomon::detail {
namespace {

bool shows_light(const RenderSettings& settings) {
  return settings.view == View::lit || settings.view == View::cascades ||
         settings.view == View::indirect || settings.view == View::probes;
}

Features shading_features(const RenderSettings& settings, SceneFeatures scene) {
  const Features lights = scene.lights;
  const bool ambient = settings.environment.intensity > 0;
  const bool shadows = has_any(lights, feature::any_shadows);
  const bool glossy = has_indirect_light(settings) && has_any(scene.materials, feature::glossy);
  return (lights & ~feature::sun_in_sky) | when(has_indirect_light(settings), feature::indirect) |
         when(glossy, feature::glossy) |
         when(glossy && settings.pipeline == Pipeline::deferred && settings.view == View::lit,
              feature::reflections) |
         when(ambient, feature::ambient) |
         when(ambient && settings.environment.panorama, feature::panorama) |
         when(shadows && settings.shadows.filter == ShadowFilter::hard, feature::hard_shadows) |
         when(shadows && settings.shadows.filter == ShadowFilter::soft, feature::soft_shadows) |
         when(shadows && has_any(scene.materials, feature::translucent_caster),
              feature::tinted_shadows) |
         when(settings.anti_aliasing != AntiAliasing::none, feature::specular_aa) |
         when(settings.fog.density > 0, feature::fog) |
         when(settings.view != View::lit, feature::debug_view);
}

Features post_features(const RenderSettings& settings) {
  const ToneMapper mapper = settings.tone_mapper;
  if (mapper == ToneMapper::none || !shows_light(settings)) return feature::to_display;
  return feature::to_display | when(mapper == ToneMapper::neutral, feature::neutral_tone) |
         when(mapper == ToneMapper::aces, feature::aces_tone) |
         when(mapper == ToneMapper::reinhard, feature::reinhard_tone) |
         when(mapper == ToneMapper::agx, feature::agx_tone) |
         when(settings.dither, feature::dither) | when(settings.bloom > 0, feature::bloom) |
         when(settings.exposure.metering == Metering::picture, feature::metered);
}

}  // namespace

FramePlan::FramePlan(const RenderSettings& settings, SceneFeatures scene, bool live)
    : lights(scene.lights),
      deferred(settings.pipeline == Pipeline::deferred),
      has_skybox(settings.environment.visible && shows_light(settings)),
      fades_probes(live && has_indirect_light(settings)),
      adapts_exposure(live && settings.exposure.adaptation > Seconds(0) &&
                      settings.exposure.metering == Metering::picture),
      eye_dome(shows_light(settings) ? settings.eye_dome_lighting : 0),
      anti_aliasing(settings.anti_aliasing),
      keeps_history(live && anti_aliasing == AntiAliasing::taa),
      shading(shading_features(settings, scene)),
      peeling(when(has_any(scene.materials, feature::transmission), feature::peeling)),
      skybox(settings.environment.panorama ? feature::panorama
                                           : scene.lights & feature::sun_in_sky),
      post(post_features(settings)),
      effects(when(deferred, feature::normal_target)),
      enlarging(when(settings.render_scale < 1, feature::upscaled)) {
  occludes = deferred && settings.ambient_occlusion && has_any(shading, feature::ambient);
  keeps_radiance =
      !deferred || has_skybox || eye_dome > 0 || has_any(shading, feature::reflections) ||
      has_any(scene.materials, feature::see_through | feature::layered) ||
      has_any(post, feature::bloom | feature::metered) || !settings.hdr_effects.empty();
  const bool needs_faces =
      occludes || has_any(shading, feature::any_shadows | feature::indirect) ||
      has_any(scene.materials, feature::occlusion_map | feature::custom_surface);
  gbuffer = when(needs_faces, feature::face_target) |
            when(has_any(scene.materials, feature::emissive), feature::emission_target) |
            (shading & feature::specular_aa);
  layered = shading | when(occludes, feature::ambient_occlusion);
  lighting = layered | gbuffer | when(!keeps_radiance, post);
  gbuffer |= scene.materials & feature::decals;
  layered |= scene.materials & feature::decals;
  gather = when(deferred && has_any(shading, feature::indirect),
                lighting & (feature::indirect | feature::glossy | feature::face_target));
  reflections = when(has_any(shading, feature::reflections),
                     gather | (lighting & (feature::reflections | feature::panorama |
                                           feature::ambient_occlusion)));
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

void ProgramRequests::add_caster(Programs& programs, const FramePlan& plan,
                                 const ModelVariant& model, Features light) {
  if (!has_any(model.features, feature::transmission))
    add(programs.caster, caster_features_of(model.features) | feature::depth_only, model.shader);
  if (has_any(model.features, feature::translucent_caster) &&
      has_any(plan.shading, feature::tinted_shadows))
    add(programs.shadow_tint, model.features | feature::depth_only | feature::shadow_tint | light,
        model.shader);
}

void ProgramRequests::add_model(Programs& programs, const FramePlan& plan,
                                const ModelVariant& model) {
  const auto add_pass = [&](gpu::ProgramVariants& host, Features pass) {
    add(host, model.features | pass, model.shader);
  };
  if (has_any(model.features, feature::transmission)) {
    add_pass(programs.peel, feature::peeling);
    add_pass(programs.forward, plan.shading);
  } else if (has_any(model.features, feature::blended)) {
    add_pass(programs.sort_translucent, plan.peeling);
    add_pass(programs.shade_translucent, plan.shading | plan.peeling);
    add(programs.resolve_translucent);
  } else {
    if (plan.deferred) add_pass(programs.gbuffer, plan.gbuffer);
    if (!plan.deferred || has_any(model.features, feature::layered))
      add_pass(programs.forward, plan.layered);
  }
  if (plan.keeps_history) add_pass(programs.motion, feature::motion);
  if (!may_cast(model.features)) return;
  if (has_any(plan.lights, feature::first_sun_casts)) add_caster(programs, plan, model, 0);
  if (has_any(plan.lights, feature::casting_lamps))
    add_caster(programs, plan, model, feature::lamp_map);
}

void ProgramRequests::add_frame(Programs& programs, const FramePlan& plan,
                                const ModelVariants& models) {
  for (const auto& [variant, use] : models) add_model(programs, plan, variant);
  if (has_any(plan.lights, feature::any_lamps)) add(programs.light_clusters);
  if (has_any(plan.lights, feature::first_sun_casts)) add(programs.shadow_clear);
  if (has_any(plan.lights, feature::casting_lamps)) add(programs.shadow_linearize);
  if (plan.occludes) {
    add(programs.occlusion, plan.shading & feature::indirect);
    add(programs.occlusion_blur);
  }
  if (has_any(plan.gbuffer, feature::decals)) add(programs.decal_map);
  if (plan.fades_probes) add(programs.fade_probes);
  if (plan.gather != 0) add(programs.gather, plan.gather);
  if (plan.deferred) add(programs.lighting, plan.lighting);
  if (plan.reflections != 0) {
    add(programs.reflect, plan.reflections);
    add(programs.blur_reflections, feature::face_target);
    add(programs.resolve_reflections, plan.reflections);
  }
  if (plan.eye_dome > 0) add(programs.eye_dome);
  if (plan.has_skybox) add(programs.skybox, plan.skybox);
  if (has_any(plan.post, feature::metered)) add(programs.meter);
  if (has_any(plan.post, feature::bloom)) {
    add(programs.bloom, feature::bright_parts | (plan.post & feature::metered));
    add(programs.bloom);
  }
  if (plan.keeps_radiance) add(programs.tone_map, plan.post);
  if (plan.anti_aliasing == AntiAliasing::fxaa) add(programs.fxaa);
  if (plan.anti_aliasing == AntiAliasing::ssaa) add(programs.downsample);
  if (plan.anti_aliasing == AntiAliasing::taa) {
    if (plan.keeps_history) add(programs.taa_trace);
    add(plan.keeps_history ? programs.taa : programs.accumulate);
    add(programs.copy, feature::linear_picture);
  }
  if (plan.enlarging != 0) add(programs.copy, plan.enlarging);
}

}  // namespace gnomon::detail
