#include "gnomon/app/follow_node.hpp"

#include "gnomon/core/internal/require.hpp"
#include "gnomon/document/internal/followed_point.hpp"
#include "gnomon/scene/internal/graph.hpp"
#include "gnomon/scene/projection.hpp"

namespace gnomon {
namespace {

detail::Pin pin_to(Node node, const FollowNodeOptions& options) {
  detail::Graph::of(node);  // Throws if the node is gone.
  detail::require_finite("the point to follow",
                         options.point.x + options.point.y + options.point.z);
  detail::require_finite("a label's priority", options.priority.value_or(0));
  return {detail::FollowedPoint{node, options.point}, options.priority};
}

void locate(detail::Pin& pin, Node camera, Vec2 screen) {
  const auto& [node, point] = detail::FollowedPoint::of(pin);
  if (node && &detail::Graph::of(node) != &detail::Graph::of(camera)) return;
  const std::optional<ScreenPoint> seen =
      node ? to_screen(camera, node.world().to_world(point), screen) : std::nullopt;
  pin.point = seen ? std::optional(seen->pixel) : std::nullopt;
  pin.depth = seen ? seen->depth : 0;
}

}  // namespace

void follow_node(const Item& item, Node node, const FollowNodeOptions& options) {
  detail::pin_of(item) = pin_to(node, options);
}

void stop_following(const Item& item) { detail::pin_of(item).reset(); }

Item add_label(const Item& parent, Node node, Text text, const LabelOptions& options) {
  detail::Pin pin = pin_to(node, {options.point, options.priority});
  Item label = parent.add(std::move(text), {.anchor = options.anchor, .position = options.offset});
  detail::pin_of(label) = std::move(pin);
  return label;
}

void place_followers(Node camera, Overlay& overlay) {
  const OverlayView& view = overlay.view();
  const auto locate_pin = [&](detail::Pin& pin) {
    locate(pin, camera, Vec2(view.size.width, view.size.height) / view.scale);
  };
  detail::place_pins(overlay, std::cref(locate_pin));
}

}  // namespace gnomon
