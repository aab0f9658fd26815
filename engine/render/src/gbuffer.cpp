#include "gbuffer.hpp"

namespace gnomon::detail {

void clear_scene_depth() {
  const float farthest = 0;
  glClearBufferfv(GL_DEPTH, 0, &farthest);
}

void GBuffer::draw(const VisibleModels& visible, const CameraView& view, const gpu::Texture& depth,
                   Features targets) {
  if (!targets_.framebuffer || targets_.attached != targets) {
    // A target is kept once made, since what is in view comes and goes.
    const auto target = [&](gpu::Texture& texture, GLenum format, bool needed = true) {
      if (needed && !texture) texture = gpu::Texture({.format = format, .size = depth.size()});
      return needed ? &texture : nullptr;
    };
    targets_.framebuffer = gpu::Framebuffer(
        {target(targets_.albedo_roughness, GL_RGBA8), target(targets_.normal_metallic, GL_R32UI),
         target(targets_.face_occlusion, GL_R32UI, has_any(targets, feature::face_target)),
         target(targets_.emission, GL_R11F_G11F_B10F, has_any(targets, feature::emission_target))},
        &depth);
    targets_.attached = targets;
  }

  // The colour targets need no clearing: nothing reads them where the depth is clear.
  targets_.framebuffer.bind();
  clear_scene_depth();
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_GREATER);
  visible.queue().draw(visible.opaque(), {programs_, targets, view.clip_from_eye(), view.eye});
  glDisable(GL_DEPTH_TEST);
}

void GBuffer::bind(const gpu::Texture& depth) const {
  GLuint unit = 0;
  for (const gpu::Texture* texture : {&depth, &targets_.albedo_roughness, &targets_.normal_metallic,
                                      &targets_.face_occlusion, &targets_.emission}) {
    texture->bind(unit++);
  }
}

}  // namespace gnomon::detail
