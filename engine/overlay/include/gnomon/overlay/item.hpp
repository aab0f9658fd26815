#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "gnomon/core/blend_mode.hpp"
#include "gnomon/core/detail/change.hpp"
#include "gnomon/core/pixel_source.hpp"
#include "gnomon/motion/animated.hpp"
#include "gnomon/overlay/content.hpp"

namespace gnomon {

namespace overlay {
struct ItemState;
}
class Item;
class MarksItem;
class Player;
class SvgItem;
class TextFieldItem;

/// One of nine points of a rectangle.
enum class Anchor : std::uint8_t {
  top_left,
  top,
  top_right,
  left,
  center,
  right,
  bottom_left,
  bottom,
  bottom_right,
};

/// How the children of an item with an ItemLayout lie.
enum class Flow : std::uint8_t {
  stack,   ///< Over each other.
  row,     ///< From left to right.
  column,  ///< From the top down.
};

/// Places an item's children, in their order. A child's anchor aligns it in its place, and its
/// position shifts it from there. Children that are not visible, follow a node or fill their parent
/// take no room. A Box or a Group fits its children along each side whose size is 0.
struct ItemLayout {
  Flow flow = Flow::stack;
  Vec2 padding{0, 0};  ///< At the left and the right, and at the top and the bottom.
  float gap = 0;       ///< Between the children of a row or a column.
  /// Boxes, groups and text fields with a side of 0 get the column's width or the row's height.
  bool stretches = false;

  friend bool operator==(const ItemLayout&, const ItemLayout&) = default;
};

/// Lengths are logical pixels, with y down.
struct ItemOptions {
  std::string name;
  /// The point of the parent, or of the screen, that `position` counts from. The same point of
  /// the item goes there, and the item scales and turns about its centre.
  Anchor anchor = Anchor::top_left;
  Vec2 position{0, 0};
  /// The point that goes to `position` instead, and that the item scales and turns about. It is
  /// in the content's own coordinates: for an SVG, those of its viewBox.
  std::optional<Vec2> pivot;
  /// Artwork is fitted and centred in it. A side of 0 follows from the content. Shapes and marks
  /// have no use for it.
  Vec2 size{0, 0};
  float scale = 1;
  Vec2 stretch{1, 1};   ///< Multiplies `scale` along each axis; -1 mirrors.
  Angle rotation;       ///< Clockwise.
  float opacity = 1;    ///< Of the item, its children and its shadow as a whole.
  Color tint{1, 1, 1};  ///< Multiplies their colours.
  std::optional<DropShadow> shadow;
  BlendMode blend = BlendMode::normal;
  bool clips_children = false;  ///< At the item's bounds and a box's corners.
  bool keep_on_screen = false;  ///< Shifts the item so that its logical bounds stay in view.
  int order = 0;                ///< Among siblings, a higher one is in front; then a later one.
  bool visible = true;
  std::optional<ItemLayout> layout;
  /// Keys and gamepads can reach and click it: see Overlay::focus. A text field needs no such flag.
  bool focusable = false;
  Color focus_ring{1, 1, 1};  ///< Drawn around the item while it has the focus.

  friend bool operator==(const ItemOptions&, const ItemOptions&) = default;
};

namespace detail {
template <class Content>
using HandleFor = std::conditional_t<
    std::is_same_v<Content, Lottie> || std::is_same_v<Content, BakedLottie> ||
        std::is_same_v<Content, BakedSvg>,
    Player,
    std::conditional_t<std::is_same_v<Content, Svg>, SvgItem,
                       std::conditional_t<std::is_same_v<Content, Marks>, MarksItem,
                                          std::conditional_t<std::is_same_v<Content, TextField>,
                                                             TextFieldItem, Item>>>>;
}

/// A handle to one attribute of an Item, which moves as an Animated value does. Once the item is
/// gone, using it throws.
template <class T>
class ItemAttribute {
 public:
  T value() const;  ///< Where it is now.
  T target() const;
  bool moving() const;
  void set(const T& target, const Transition& transition = {}) const;

 private:
  friend Item;
  using Member = Animated<T> overlay::ItemState::*;

  ItemAttribute(std::weak_ptr<overlay::ItemState> item, Member member)
      : item_(std::move(item)), member_(member) {}

  std::weak_ptr<overlay::ItemState> item_;
  Member member_;
};

/// A small handle to an item of an Overlay, to pass by value. Once the item or its overlay is
/// gone the handle is false, and using it throws. A const handle can still change its item.
class Item {
 public:
  Item() = default;

  explicit operator bool() const;
  friend bool operator==(const Item& a, const Item& b) {
    return !a.state_.owner_before(b.state_) && !b.state_.owner_before(a.state_);
  }

  /// Makes a child, which is drawn over this item and moves with it. Returns a Player for Lottie
  /// and what is baked, an SvgItem for Svg, a MarksItem for Marks, and a TextFieldItem for a
  /// TextField.
  template <class Content>
  detail::HandleFor<Content> add(Content content, const ItemOptions& options = {}) const {
    return detail::HandleFor<Content>(add_item(std::move(content), options));
  }
  /// The handle is false at once. The item fades, or its marks exit, during the transition.
  void remove(const Transition& transition = {}) const;
  Item parent() const;                 ///< False for the root.
  std::vector<Item> children() const;  ///< From back to front.

  /// The attributes that move: `item.scale().set(1.25F, Spring{})`. An item without a shadow has
  /// one of opacity 0.
  ItemAttribute<Vec2> position() const;
  ItemAttribute<Vec2> size() const;
  ItemAttribute<float> scale() const;
  ItemAttribute<Vec2> stretch() const;
  ItemAttribute<Angle> rotation() const;
  ItemAttribute<float> opacity() const;
  ItemAttribute<Color> tint() const;
  ItemAttribute<DropShadow> shadow() const;
  /// The item fades, or its marks enter and exit, during the transition.
  void set_visible(bool visible, const Transition& transition = {}) const;

  /// All attributes, each at its target, and a way to change any of them.
  ItemOptions options() const;
  void set_options(const ItemOptions& options, const Transition& transition = {}) const;
  template <class Change>
  void edit(Change&& change, const Transition& transition = {}) const {
    ItemOptions changed = options();
    detail::apply_change(std::forward<Change>(change), changed);
    set_options(changed, transition);
  }

  ItemContent content() const;
  /// A transition morphs a Shape into a Shape, and blends a Box, or the colour of a Text, into
  /// another. Other content is replaced at once.
  void set_content(const ItemContent& content, const Transition& transition = {}) const;
  /// Swaps to the next frame of a drawing. The scale stays, and `pivot` takes the old pivot's
  /// place, so what the frames have in common does not move, whatever their viewBoxes.
  void swap_content(const ItemContent& content, Vec2 pivot) const;

  /// On the screen, in logical pixels: the box that layout and hit tests use. For a group without
  /// a size, that around its children.
  Rect logical_bounds() const;
  /// The whole device pixels that its own picture takes, likewise in logical pixels.
  Rect texture_bounds() const;

  /// For the pointer over this item or a child. A click is a press and a release on the item. Each
  /// replaces the callback before it.
  void on_hover(std::function<void(bool inside)> callback) const;
  void on_press(std::function<void(bool down)> callback) const;
  void on_click(Callback callback) const;
  /// When the item itself gains or loses the focus.
  void on_focus(std::function<void(bool focused)> callback) const;

  /// The item's Lottie, SVG, text or shape, fitted in `size` pixels, as a texture's source. It
  /// follows playback and overrides, also while the item itself is not visible.
  std::shared_ptr<PixelSource> pixel_source(Size size) const;

 protected:
  /// @private
  overlay::ItemState& state() const;

 private:
  friend overlay::ItemState;

  Item add_item(const ItemContent& content, const ItemOptions& options) const;

  std::weak_ptr<overlay::ItemState> state_;
};

namespace detail {
/// The item and the size that `source` was made from by `pixel_source`, while that item lives.
std::optional<std::pair<Item, Size>> origin_of(const PixelSource& source);
}  // namespace detail

}  // namespace gnomon
