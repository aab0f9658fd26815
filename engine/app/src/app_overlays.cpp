// What App does with overlays. It is apart, so that only a program which draws one links the
// libraries for text and artwork.
#include "gnomon/app/follow_node.hpp"
#include "gnomon/app/overlay_input.hpp"
#include "gnomon/scene/camera.hpp"

#include "app_state.hpp"

namespace gnomon {

bool App::State::update(Overlay& overlay) {
  if (!first_draw_of(&overlay)) return true;
  if (!overlay_input) {
    overlay_input = std::make_shared<OverlayInput>();
    share_input = &OverlayInput::begin_frame;
    overlay_input->begin_frame(input);
  }
  const Item screen = overlay.root();
  overlay.set_view({target.size, frame.scale, window ? RasterMode::live : RasterMode::synchronous});
  overlay_input->feed(input, frame, overlay);
  if (screen) overlay.update(overlay_delta);
  return static_cast<bool>(screen);
}

void App::draw(Scene& scene, Node camera, Overlay& overlay) {
  State& state = *state_;
  state.require_frame();
  const detail::SceneWatch watch(scene, camera);
  const Item screen = overlay.root();
  if (state.update(overlay) && watch.intact()) state.update(scene);
  if (!screen || !watch.intact()) {
    state.abandoned = true;
    return;
  }
  state.renderer.draw(scene, camera, state.target);
  place_followers(camera, overlay);
  state.renderer.draw(overlay.draw_list(), state.target);
  state.inspect(scene, camera, &overlay);
}

void App::draw(Overlay& overlay) {
  State& state = *state_;
  state.require_frame();
  const bool is_first = state.drawn.empty();
  if (!state.update(overlay)) {
    state.abandoned = true;
    return;
  }
  if (is_first) state.renderer.clear(state.target);
  state.renderer.draw(overlay.draw_list(), state.target);
  if (state.tools_in_frame == 0) return;
  if (!state.blank_camera) state.blank_camera = state.blank_scene.add("camera", Camera{});
  state.inspect(state.blank_scene, state.blank_camera, &overlay);
}

Image App::screenshot(const Scene& scene, Node camera, Size size, Overlay* overlay) {
  if (overlay == nullptr) return screenshot(scene, camera, size);
  const RenderTexture picture(size);
  const Target aside = state_->draw_aside(scene, camera, picture);
  const OverlayView before = overlay->view();
  const float growth =
      before.size.empty() ? 1 : static_cast<float>(size.height) / before.size.height;
  overlay->set_view({size, before.scale * growth, RasterMode::synchronous});
  place_followers(camera, *overlay);
  state_->renderer.draw(overlay->draw_list(), aside);
  overlay->set_view(before);
  return state_->renderer.read(aside);
}

}  // namespace gnomon
