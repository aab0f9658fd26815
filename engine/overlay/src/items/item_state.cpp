#include "items/item_state.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>

#include "gnomon/core/detail/counted_less.hpp"
#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/overlay/internal/descriptions.hpp"

#include "visuals/field_visual.hpp"
#include "visuals/marks_visual.hpp"

namespace gnomon::overlay {
namespace {

std::uint64_t next_item_id() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

}  // namespace

void validate(const ItemOptions& options) {
  detail::validate_fields(detail::described(options), "ItemOptions::");
}

bool BackToFront::operator()(const std::shared_ptr<ItemState>& a,
                             const std::shared_ptr<ItemState>& b) const {
  return detail::CountedLess()(std::pair(a->given.order, a->id), std::pair(b->given.order, b->id));
}

ItemState::ItemState(OverlayState& owner, const ItemContent& content, const ItemOptions& options)
    : overlay(owner),
      id(next_item_id()),
      given(options),
      position(options.position),
      scale(options.scale),
      stretch(options.stretch),
      rotation(options.rotation),
      opacity(options.opacity),
      tint(options.tint),
      shadow(options.shadow.value_or(DropShadow{.opacity = 0})) {
  set_visual(make_visual(content));
  size = wanted_size();
}

Item ItemState::handle() {
  Item item;
  item.state_ = weak_from_this();
  return item;
}

DueCallbacks& ItemState::due() { return overlay.due; }

void ItemState::set_visual(std::unique_ptr<Visual> replacement) {
  visual = std::move(replacement);
  const ItemContent content = visual->content();
  field = dynamic_cast<FieldVisual*>(visual.get());
  is_group = std::holds_alternative<Group>(content);
  fills_parent = is_group && std::get<Group>(content).fills_parent;
  if (visual->painted() == nullptr) raster.reset();
  if (visual->painted() != nullptr && !raster) raster.emplace();
  set_visible(given.visible, {});
}

Vec2 ItemState::wanted_size() const {
  const Vec2 natural = visual->natural_size();
  if (visual->sizing() != Sizing::fitted || (given.size.x > 0 && given.size.y > 0))
    return given.size;
  if (given.size.x > 0 && natural.x > 0) return natural * (given.size.x / natural.x);
  if (given.size.y > 0 && natural.y > 0) return natural * (given.size.y / natural.y);
  return natural;
}

void ItemState::set_visible(bool visible, const Transition& transition) {
  auto* marks = dynamic_cast<MarksVisual*>(visual.get());
  if (marks != nullptr) marks->marks.set_visible(visible, transition);
  given.visible = visible;
  // Marks exit by themselves, and the item stays until they are gone.
  if (marks == nullptr) {
    presence.retarget(visible ? 1 : 0, transition, due());
  } else if (visible || !marks->marks.moving()) {
    presence.retarget(visible ? 1 : 0, {}, due());
  }
}

bool ItemState::shown() const {
  return presence.value() > 0 && opacity.value() > 0 && (!pin || (pin->point && !crowded_out));
}

void ItemState::advance(Seconds delta) {
  DueCallbacks& callbacks = due();
  position.advance(delta, callbacks);
  size.advance(delta, callbacks);
  scale.advance(delta, callbacks);
  stretch.advance(delta, callbacks);
  rotation.advance(delta, callbacks);
  opacity.advance(delta, callbacks);
  tint.advance(delta, callbacks);
  shadow.advance(delta, callbacks);
  presence.advance(delta, callbacks);
  visual->advance(delta, callbacks);
  const bool marks_are_leaving = !given.visible && presence.target() != 0;
  if (marks_are_leaving) set_visible(false, {});

  for (const std::shared_ptr<ItemState>& child : children) child->advance(delta);
  std::erase_if(children,
                [](const std::shared_ptr<ItemState>& child) { return child->finished(); });
}

void ItemState::set_order(int order) {
  if (parent == nullptr || order == given.order) return;
  auto self = parent->children.extract(shared_from_this());
  given.order = order;
  parent->children.insert(std::move(self));
}

void ItemState::fail(const std::string& cause) const {
  const std::string name = given.name.empty() ? "" : fmt::format(" \"{}\"", given.name);
  throw Error(fmt::format("overlay item{}: {}", name, cause));
}

}  // namespace gnomon::overlay
