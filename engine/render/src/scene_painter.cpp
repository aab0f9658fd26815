#include "scene_painter.hpp"

#include "frame_uniforms.hpp"

namespace gnomon::detail {
namespace {

constexpr Features any_shadows =
    feature::first_sun_casts | feature::more_suns_cast | feature::casting_lamps;

bool shows_light(const RenderSettings& settings) {
  return settings.view == View::lit || settings.view == View::cascades;
}

Features shading_features(const RenderSettings& settings, Features lighting) {
  const bool ambient = settings.environment.intensity > 0;
  const bool shadows = has_any(lighting, any_shadows);
  return (lighting & ~feature::sun_in_sky) | when(ambient, feature::ambient) |
         when(ambient && settings.environment.panorama, feature::panorama) |
         when(shadows && settings.shadows.filter == ShadowFilter::hard, feature::hard_shadows) |
         when(shadows && settings.shadows.filter == ShadowFilter::soft, feature::soft_shadows) |
         when(settings.fog.density > 0, feature::fog) |
         when(settings.view != View::lit, feature::debug_view);
}

Features finish_features(const RenderSettings& settings) {
  const ToneMapper mapper = settings.tone_mapper;
  if (mapper == ToneMapper::none || !shows_light(settings)) return feature::to_display;
  return feature::to_display | when(mapper == ToneMapper::neutral, feature::neutral_tone) |
         when(mapper == ToneMapper::aces, feature::aces_tone) |
         when(mapper == ToneMapper::reinhard, feature::reinhard_tone) |
         when(settings.dither, feature::dither) | when(settings.bloom > 0, feature::bloom) |
         when(settings.exposure.metering == Metering::picture, feature::metered);
}

bool has_backdrop(const RenderSettings& settings) {
  return settings.environment.visible && shows_light(settings);
}

}  // namespace

Size ScenePainter::sample_size(Size target, const RenderSettings& settings) {
  const int factor = settings.anti_aliasing == AntiAliasing::ssaa ? 2 : 1;
  return {target.width * factor, target.height * factor};
}

void ScenePainter::paint(const Frame& frame, Target target) {
  effects_.prepare(frame.settings.effects, frame.drawables.looks(),
                   {frame.drawables.origin() + DVec3(frame.view.eye), frame.drawables.time(),
                    Vec2(target.size.width, target.size.height)});
  const AntiAliasing method = frame.settings.anti_aliasing;
  if (method == AntiAliasing::none) {
    aliased_ = {};
    return paint_outlined(frame, target);
  }
  aliased_.ensure({.size = frame.view.size});
  paint_outlined(frame, {frame.view.size, aliased_.framebuffer.id(), target.scale});
  gpu::bind_framebuffer(target.framebuffer, target.size);
  aliased_.texture.bind(0);
  (method == AntiAliasing::fxaa ? fxaa_ : downsample_).draw();
  frame.clock.lap("anti-aliasing");
}

void ScenePainter::paint_outlined(const Frame& frame, Target target) {
  paint_aliased(frame, target);
  const int samples = sample_size({1, 1}, frame.settings).width;
  if (outlines_.draw(frame.drawables, frame.visible, frame.view, target, samples)) {
    frame.clock.lap("outlines");
  }
}

void ScenePainter::paint_aliased(const Frame& frame, Target target) {
  if (effects_.empty()) return paint_plain(frame, target);
  paint_plain(frame, effects_.input(target.size));
  gbuffer_.bind(depth_);
  effects_.run(when(frame.settings.pipeline == Pipeline::deferred, feature::normal_target), target);
  frame.clock.lap("effects");
}

void ScenePainter::paint_plain(const Frame& frame, Target target) {
  const RenderSettings& settings = frame.settings;
  const Features shading = shading_features(settings, frame.lighting);
  const Features finish = finish_features(settings);
  const bool deferred = settings.pipeline == Pipeline::deferred;
  const bool keeps_radiance = !deferred || has_backdrop(settings) ||
                              !frame.visible.blended().empty() ||
                              has_any(finish, feature::bloom | feature::metered);
  prepare_targets(frame, keeps_radiance);
  if (!keeps_radiance) {
    developer_.release();
    deferred_opaque(frame, shading, finish);
    const auto [width, height] = target.size;
    glBlitNamedFramebuffer(lit_with_depth_.id(), target.framebuffer, 0, 0, width, height, 0, 0,
                           width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return frame.clock.lap("copy");
  }

  if (deferred) {
    deferred_opaque(frame, shading, 0);
  } else {
    forward_opaque(frame, shading);
  }
  backdrop_and_blended(frame, shading);
  developer_.develop(lit_, finish, settings.bloom, target);
  frame.clock.lap("tone mapping");
}

void ScenePainter::prepare_targets(const Frame& frame, bool keeps_radiance) {
  const Size size = frame.view.size;
  if (depth_.size() != size || frame.settings.pipeline == Pipeline::forward) {
    gbuffer_.release();
    occlusion_.release();
  }
  if (depth_.size() != size) {
    lit_with_depth_ = {};
    developer_.release();
    depth_ = gpu::Texture({.format = GL_DEPTH_COMPONENT32F, .size = size});
  }
  const GLenum format = keeps_radiance ? GL_RGBA16F : GL_RGBA8;
  if (!lit_with_depth_ || lit_.layout().format != format) {
    lit_with_depth_ = {};
    lit_ = gpu::Texture({.format = format, .size = size, .filter = GL_LINEAR});
    lit_with_depth_ = gpu::Framebuffer({&lit_}, &depth_);
  }
}

void ScenePainter::deferred_opaque(const Frame& frame, Features shading, Features finish) {
  const bool occludes = frame.settings.ambient_occlusion && has_any(shading, feature::ambient);
  const Features in_view = frame.visible.opaque().features;
  const Features targets =
      when(occludes || has_any(shading | in_view,
                               any_shadows | feature::occlusion_map | feature::custom_surface),
           feature::face_target) |
      when(has_any(in_view, feature::emissive), feature::emission_target);
  gbuffer_.draw(frame.visible, frame.view, depth_, targets);
  gbuffer_.bind(depth_);
  frame.clock.lap("G-buffer");

  if (occludes) {
    occlusion_.draw(frame.view.size);
    frame.clock.lap("ambient occlusion");
  } else {
    occlusion_.release();
  }

  lit_with_depth_.bind();
  const Vec4 empty = finish != 0 ? stored_color(frame.settings.background) : Vec4(0);
  glClearBufferfv(GL_COLOR, 0, &empty.x);
  // The depth may be both tested and read, as long as it is not written.
  glEnable(GL_DEPTH_TEST);
  glDepthMask(GL_FALSE);
  glDepthFunc(GL_LESS);
  lighting_.draw(shading | targets | finish | when(occludes, feature::ambient_occlusion));
  glDepthMask(GL_TRUE);
  glDisable(GL_DEPTH_TEST);
  frame.clock.lap("lighting");
}

void ScenePainter::forward_opaque(const Frame& frame, Features shading) {
  lit_with_depth_.bind();
  const Vec4 nothing(0);
  glClearBufferfv(GL_COLOR, 0, &nothing.x);
  clear_scene_depth();
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_GREATER);
  frame.visible.queue().draw(frame.visible.opaque(),
                             {forward_, shading, frame.view.clip_from_eye(), frame.view.eye});
  glDisable(GL_DEPTH_TEST);
  frame.clock.lap("forward");
}

void ScenePainter::backdrop_and_blended(const Frame& frame, Features shading) {
  lit_with_depth_.bind();
  glEnable(GL_DEPTH_TEST);
  glDepthMask(GL_FALSE);
  glDepthFunc(GL_GEQUAL);
  if (has_backdrop(frame.settings)) {
    // A screen pass lies at depth 0, so it passes only where nothing was drawn.
    backdrop_.draw(frame.settings.environment.panorama ? feature::panorama
                                                       : frame.lighting & feature::sun_in_sky);
    frame.clock.lap("sky");
  }
  if (!frame.visible.blended().empty()) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    frame.visible.queue().draw(frame.visible.blended(),
                               {forward_, shading, frame.view.clip_from_eye(), frame.view.eye});
    glDisable(GL_BLEND);
    frame.clock.lap("transparency");
  }
  glDepthMask(GL_TRUE);
  glDisable(GL_DEPTH_TEST);
}

}  // namespace gnomon::detail
