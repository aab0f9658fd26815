#include "gnomon/overlay/item.hpp"

#include <algorithm>

#include <glm/common.hpp>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/require.hpp"

#include "drawing/texture_source.hpp"
#include "layout/layout.hpp"

namespace gnomon {
namespace {

using overlay::ItemState;

constexpr int deepest_nesting = 64;

void mark_removed(ItemState& item) {
  item.gone = true;
  for (const std::shared_ptr<ItemState>& child : item.children) mark_removed(*child);
}

Affine screen_from_content(const ItemState& item) {
  const overlay::Layout layout = lay_out(item);
  return layout.screen_from_local * layout.local_from_content;
}

/// Calls `change`, which alters the item's content, and keeps its present picture in place.
template <class Change>
void keeping_picture_in_place(ItemState& item, const Change& change) {
  const std::optional<Affine> old_from_screen = screen_from_content(item).inverse();
  change();
  const Affine now = screen_from_content(item);
  if (item.raster && old_from_screen && now.inverse()) item.raster->rebase(*old_from_screen * now);
}

void replace_content(ItemState& item, const ItemContent& content, const Transition& transition) {
  detail::JointChange change(transition, item.due());
  if (!item.visual->become(content, change)) item.set_visual(overlay::make_visual(content));
}

ItemState& living(const std::weak_ptr<ItemState>& handle) {
  const std::shared_ptr<ItemState> item = handle.lock();
  if (!item || item->gone)
    throw Error("this overlay Item is empty or was removed, or its overlay is gone");
  return *item;
}

}  // namespace

template <class T>
T ItemAttribute<T>::value() const {
  return (living(item_).*member_).value();
}

template <class T>
T ItemAttribute<T>::target() const {
  return (living(item_).*member_).target();
}

template <class T>
bool ItemAttribute<T>::moving() const {
  return (living(item_).*member_).moving();
}

template <class T>
void ItemAttribute<T>::set(const T& target, const Transition& transition) const {
  if constexpr (std::is_same_v<T, Vec2>) {
    if (member_ == &ItemState::size) overlay::validate({.size = target});
  } else if constexpr (std::is_same_v<T, Color>) {
    overlay::validate({.tint = target});
  } else if constexpr (std::is_same_v<T, DropShadow>) {
    overlay::validate({.shadow = target});
  }
  (living(item_).*member_).set(target, transition);
}

template class ItemAttribute<float>;
template class ItemAttribute<Vec2>;
template class ItemAttribute<Angle>;
template class ItemAttribute<Color>;
template class ItemAttribute<DropShadow>;

Item::operator bool() const {
  const std::shared_ptr<ItemState> state = state_.lock();
  return state && !state->gone;
}

ItemState& Item::state() const { return living(state_); }

Item Item::add_item(const ItemContent& content, const ItemOptions& options) const {
  ItemState& parent = state();
  overlay::validate(options);
  int depth = 1;
  for (const ItemState* above = &parent; above->parent != nullptr; above = above->parent) ++depth;
  detail::require_between("the nesting of overlay items", depth, 1, deepest_nesting);

  const auto child = std::make_shared<ItemState>(parent.overlay, content, options);
  child->parent = &parent;
  parent.children.insert(child);
  return child->handle();
}

void Item::remove(const Transition& transition) const {
  ItemState& item = state();
  if (item.parent == nullptr) item.fail("the root of an overlay cannot be removed");
  item.set_visible(false, transition);
  item.removed = true;
  mark_removed(item);
  if (item.finished()) item.parent->children.erase(item.shared_from_this());
}

Item Item::parent() const { return state().parent != nullptr ? state().parent->handle() : Item(); }

std::vector<Item> Item::children() const {
  std::vector<Item> handles;
  for (const std::shared_ptr<ItemState>& child : state().children) {
    if (!child->gone) handles.push_back(child->handle());
  }
  return handles;
}

ItemAttribute<Vec2> Item::position() const { return {state_, &ItemState::position}; }
ItemAttribute<Vec2> Item::size() const { return {state_, &ItemState::size}; }
ItemAttribute<float> Item::scale() const { return {state_, &ItemState::scale}; }
ItemAttribute<Vec2> Item::stretch() const { return {state_, &ItemState::stretch}; }
ItemAttribute<Angle> Item::rotation() const { return {state_, &ItemState::rotation}; }
ItemAttribute<float> Item::opacity() const { return {state_, &ItemState::opacity}; }
ItemAttribute<Color> Item::tint() const { return {state_, &ItemState::tint}; }
ItemAttribute<DropShadow> Item::shadow() const { return {state_, &ItemState::shadow}; }

void Item::set_visible(bool visible, const Transition& transition) const {
  state().set_visible(visible, transition);
}

ItemOptions Item::options() const {
  const ItemState& item = state();
  ItemOptions options = item.given;
  options.position = item.position.target();
  if (item.size.target() != item.wanted_size()) {
    // For artwork, a side of 0 would mean its natural size.
    const float least = item.visual->sizing() == overlay::Sizing::fitted ? 1e-6F : 0;
    options.size = glm::max(item.size.target(), least);
  }
  options.scale = item.scale.target();
  options.stretch = item.stretch.target();
  options.rotation = item.rotation.target();
  options.opacity = std::clamp(item.opacity.target(), 0.0F, 1.0F);
  options.tint = item.tint.target();
  options.shadow = item.shadow.target();
  if (options.shadow->opacity <= 0) options.shadow.reset();
  return options;
}

void Item::set_options(const ItemOptions& options, const Transition& transition) const {
  ItemState& item = state();
  overlay::validate(options);
  const bool shows_or_hides = options.visible != item.given.visible;
  item.set_order(options.order);
  item.given = options;
  if (shows_or_hides) item.set_visible(options.visible, transition);

  DropShadow faded = item.shadow.target();
  faded.opacity = 0;
  detail::JointChange change(shows_or_hides ? transition.silent() : transition, item.due());
  change(item.position, options.position);
  change(item.size, item.wanted_size());
  change(item.scale, options.scale);
  change(item.stretch, options.stretch);
  change(item.rotation, options.rotation);
  change(item.opacity, options.opacity);
  change(item.tint, options.tint);
  change(item.shadow, options.shadow.value_or(faded));
}

ItemContent Item::content() const { return state().visual->content(); }

void Item::set_content(const ItemContent& content, const Transition& transition) const {
  ItemState& item = state();
  keeping_picture_in_place(item, [&] {
    const Vec2 old_size = item.wanted_size();
    replace_content(item, content, transition);
    if (item.size.target() == old_size && item.wanted_size() != old_size) {
      item.size.retarget(item.wanted_size(), {}, item.due());
    }
  });
}

void Item::swap_content(const ItemContent& content, Vec2 pivot) const {
  ItemState& item = state();
  overlay::validate({.pivot = pivot});
  keeping_picture_in_place(item, [&] {
    const Affine local_from_content = lay_out(item).local_from_content;
    const bool natural = item.size.target() == item.visual->natural_size();
    replace_content(item, content, {});
    item.given.pivot = pivot;
    if (item.visual->sizing() != overlay::Sizing::fitted) return;
    item.size.retarget(local_from_content.apply(item.visual->bounds()).size(), {}, item.due());
    if (natural) item.given.size = Vec2(0);
  });
}

Rect Item::logical_bounds() const { return overlay::logical_bounds(state(), lay_out(state())); }

Rect Item::texture_bounds() const {
  const ItemState& item = state();
  const OverlayView& view = item.overlay.view;
  const Affine device_from_screen = Affine::scaling(Vec2(view.scale));
  Rect pixels = rounded_out(device_from_screen.apply(logical_bounds()));
  if (const overlay::PaintedVisual* visual = item.visual->painted();
      visual != nullptr && item.field == nullptr) {
    pixels = overlay::plan_raster(visual->ink(), device_from_screen * screen_from_content(item),
                                  device_from_screen.apply(item.overlay.screen()))
                 .bounds;
  }
  return Affine::scaling(Vec2(1 / view.scale)).apply(pixels);
}

void Item::on_hover(std::function<void(bool)> callback) const {
  state().on_hover = std::move(callback);
}
void Item::on_press(std::function<void(bool)> callback) const {
  state().on_press = std::move(callback);
}
void Item::on_click(Callback callback) const { state().on_click = std::move(callback); }
void Item::on_focus(std::function<void(bool)> callback) const {
  state().on_focus = std::move(callback);
}

std::shared_ptr<PixelSource> Item::pixel_source(Size size) const {
  ItemState& item = state();
  item.visual_as<overlay::PaintedVisual>("a Lottie animation, an SVG, a text or a shape");
  detail::require_between("a texture's width", size.width, 1, max_image_side);
  detail::require_between("a texture's height", size.height, 1, max_image_side);
  auto source = std::make_shared<overlay::TextureSource>(item, size);
  std::erase_if(item.textures, [](const auto& texture) { return texture.expired(); });
  item.textures.push_back(source);
  return source;
}

}  // namespace gnomon
