#include "gnomon/app/follow_node.hpp"

#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/require.hpp"
#include "gnomon/scene/camera.hpp"

namespace gnomon {
namespace {

/// On a scene's root, so that an item is not forgotten with its node.
struct Followers {
  struct Entry {
    Item item;
    Node node;
    DVec3 point;
  };
  std::vector<Entry> entries;
};

template <class Handle>
Handle root_of(Handle handle) {
  while (handle.parent()) handle = handle.parent();
  return handle;
}

void forget(Node root, const Item& item) {
  if (!root.has<Followers>()) root.set(Followers());
  root.edit<Followers>([&](Followers& followers) {
    std::erase_if(followers.entries,
                  [&](const Followers::Entry& e) { return !e.item || e.item == item; });
  });
}

std::optional<Vec2> project(DVec3 point, Node camera, Vec2 screen) {
  const auto& lens = camera.get<Camera>();
  const WorldTransform eye = camera.world();
  const Vec3 seen = glm::conjugate(eye.rotation()) * Vec3(point - eye.position);
  if (!(-seen.z >= lens.near_plane && -seen.z <= lens.far_plane)) return std::nullopt;
  const float height = lens.projection == Projection::perspective
                           ? -2 * seen.z * std::tan(lens.field_of_view.radians() / 2)
                           : lens.height;
  return screen / 2.0F + Vec2(seen.x, -seen.y) * (screen.y / height);
}

}  // namespace

void follow_node(const Item& item, Node node, DVec3 point) {
  detail::require_finite("the point to follow", point.x + point.y + point.z);
  Node root = root_of(node);
  detail::pin_item(item, std::nullopt);
  forget(root, item);
  root.edit<Followers>([&](Followers& followers) {
    followers.entries.push_back({item, node, point});
  });
}

void stop_following(const Item& item, Scene& scene) {
  detail::unpin_item(item);
  forget(scene.root(), item);
}

void place_followers(Node camera, Overlay& overlay) {
  const auto* followers = root_of(camera).try_get<Followers>();
  if (followers == nullptr) return;
  const OverlayView& view = overlay.view();
  const Vec2 screen = Vec2(view.size.width, view.size.height) / view.scale;
  for (const auto& [item, node, point] : followers->entries) {
    if (!item || root_of(item) != overlay.root()) continue;
    detail::pin_item(item,
                     node ? project(node.world().to_world(point), camera, screen) : std::nullopt);
  }
}

}  // namespace gnomon
