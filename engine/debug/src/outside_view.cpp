#include "outside_view.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/render/shadow_inspection.hpp"
#include "gnomon/scene/bounds.hpp"
#include "gnomon/scene/light.hpp"

#include "gizmos.hpp"

namespace gnomon::debug {

OutsideView::OutsideView(Renderer& renderer, const Scene& scene, Node frozen_camera)
    : renderer_(renderer),
      frozen_place_(frozen_camera.world()),
      frozen_lens_(frozen_camera.get<Camera>()) {
  for (const experimental::ShadowMapInfo& map : experimental::shadow_maps(renderer)) {
    const Light* light = map.light ? map.light.try_get<Light>() : nullptr;
    if (light == nullptr || light->type != LightType::directional) continue;
    frozen_depth_ = std::max<double>(frozen_depth_, map.to);
  }
  if (frozen_depth_ == 0) {
    const Bounds all = bounds(scene.root());
    frozen_depth_ = all.empty() ? 10 : glm::distance(all.center(), frozen_place_.position) + 1e-3;
  }
  const DVec3 behind = frozen_place_.rotation() * Vec3(0, 0, 1);
  center_ = frozen_place_.position - behind * (frozen_depth_ / 2);
  distance_ = 2.5 * frozen_depth_;
  yaw_ = radians(std::atan2(behind.x, behind.z)) + 60_deg;
  experimental::freeze_cascades(renderer, true);
}

OutsideView::~OutsideView() { experimental::freeze_cascades(renderer_, false); }

void OutsideView::steer(Input& input) {
  const Vec2 drag = input.pointer_motion();
  if (input.held(MouseButton::left)) {
    yaw_ -= 0.3_deg * drag.x;
    pitch_ = std::clamp(pitch_ + 0.3_deg * drag.y, -90_deg, 90_deg);
  } else if (input.held(MouseButton::right) || input.held(MouseButton::middle)) {
    const DVec3 along = camera_.get<Transform>().rotation * Vec3(-drag.x, drag.y, 0);
    center_ += along * (distance_ / 800);
  }
  distance_ = std::clamp(distance_ / std::pow(1.15, input.wheel().y), 1e-6, 1e12);
  input.take_pointer();
}

void OutsideView::draw(const Scene& scene, Target target) {
  const Quat rotation = rotation_y(yaw_) * rotation_x(-pitch_);
  camera_.set(Transform{center_ + DVec3(rotation * Vec3(0, 0, 1)) * distance_, rotation});
  camera_.set(Camera{.near_plane = static_cast<float>(distance_ / 100)});
  renderer_.draw(scene, camera_, target);
  draw_camera_gizmo(camera_, frozen_place_, frozen_lens_, frozen_depth_);
}

}  // namespace gnomon::debug
