#pragma once

#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "gnomon/core/internal/first_error.hpp"
#include "gnomon/overlay/internal/pin.hpp"
#include "gnomon/overlay/overlay.hpp"

#include "drawing/placed_raster.hpp"
#include "visuals/visual.hpp"

namespace gnomon::overlay {

struct OverlayState;
struct ItemState;
class FieldVisual;
class TextureSource;

/// By `order`, and then by age.
struct BackToFront {
  bool operator()(const std::shared_ptr<ItemState>& a, const std::shared_ptr<ItemState>& b) const;
};

/// What an Item refers to. Its parent owns it.
struct ItemState : std::enable_shared_from_this<ItemState> {
  ItemState(OverlayState& owner, const ItemContent& content, const ItemOptions& options);

  OverlayState& overlay;
  ItemState* parent = nullptr;
  std::set<std::shared_ptr<ItemState>, BackToFront> children;
  std::uint64_t id;      ///< Larger for a later item.
  bool removed = false;  ///< `remove` was called; it is kept until it has faded.
  bool gone = false;     ///< It or an item above it was removed.

  std::unique_ptr<Visual> visual;
  FieldVisual* field = nullptr;  ///< `visual`, if that is a text field.
  bool is_group = false;
  bool fills_parent = false;
  std::optional<PlacedRaster> raster;
  std::vector<std::weak_ptr<TextureSource>> textures;

  /// The options as last set. The animated members below hold the present values.
  ItemOptions given;
  Animated<Vec2> position;
  Animated<Vec2> size;
  Animated<float> scale;
  Animated<Vec2> stretch;
  Animated<Angle> rotation;
  Animated<float> opacity;
  Animated<Color> tint;
  Animated<DropShadow> shadow;
  Animated<float> presence;  ///< Fades it when it is shown, hidden or removed.

  // Written whenever a parent with an ItemLayout is laid out.
  Vec2 measured{0, 0};
  Rect cell;  ///< Its place, in the parent's space.

  std::optional<detail::Pin> pin;
  bool crowded_out = false;  ///< Hidden, since a label of higher priority overlaps it.

  std::function<void(bool)> on_hover;
  std::function<void(bool)> on_press;
  Callback on_click;
  std::function<void(bool)> on_focus;
  std::function<void(const std::string&)> on_change;
  std::function<void(const std::string&)> on_submit;

  Item handle();
  static ItemState& of(const Item& item) { return item.state(); }
  DueCallbacks& due();

  void set_visual(std::unique_ptr<Visual> replacement);
  /// `given.size` with each side of 0 taken from the content.
  Vec2 wanted_size() const;
  void set_visible(bool visible, const Transition& transition);
  /// Whether anything of it, or of its children, may be seen.
  bool shown() const;
  bool takes_focus() const { return given.focusable || field != nullptr; }
  bool finished() const { return removed && presence.target() == 0 && !presence.moving(); }
  /// Moves its time on, and that of all below it.
  void advance(Seconds delta);
  /// Also moves it among its siblings.
  void set_order(int order);

  template <class Kind>
  Kind& visual_as(const char* kind) {
    auto* result = dynamic_cast<Kind*>(visual.get());
    if (result == nullptr) fail(std::string("it does not show ") + kind);
    return *result;
  }
  [[noreturn]] void fail(const std::string& cause) const;
};

/// A pinned item that needs room of its own on the screen.
struct Label {
  ItemState* item;
  Rect bounds;
};

struct OverlayState {
  std::shared_ptr<ItemState> root;
  OverlayView view;
  DueCallbacks due;
  DrawList list;
  std::vector<Raster*> to_paint;  ///< Scratch.
  std::vector<Label> labels;      ///< Scratch.

  Item hovered;
  Item pressed;
  std::optional<Vec2> pointer;
  bool button_down = false;
  Item focus;

  Rect screen() const {
    return Rect::from_corners({0, 0}, Vec2(view.size.width, view.size.height) / view.scale);
  }
};

/// Calls a copy, as the callback may replace itself or remove its item.
template <class Function, class... Arguments>
void notify(detail::FirstError& errors, const Item& item, Function ItemState::*member,
            const Arguments&... arguments) {
  if (!item) return;
  const Function callback = ItemState::of(item).*member;
  if (callback) errors.attempt([&] { callback(arguments...); });
}

/// Throws if one is out of range.
void validate(const ItemOptions& options);

}  // namespace gnomon::overlay
