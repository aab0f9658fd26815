#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/draw_list.hpp"
#include "gnomon/overlay/item.hpp"
#include "gnomon/overlay/marks.hpp"
#include "gnomon/overlay/player.hpp"
#include "gnomon/overlay/text_field.hpp"

namespace gnomon {

namespace overlay {
struct OverlayState;
}

/// Who rasterizes an overlay's artwork, and when.
enum class RasterMode : std::uint8_t {
  /// Each frame waits for its artwork, so a picture depends on the items and the time alone.
  synchronous,
  /// Workers draw the artwork, and a frame shows the newest picture that is ready.
  live,
};

/// What an overlay is drawn on. App sets it for its users.
struct OverlayView {
  Size size;        ///< In device pixels.
  float scale = 1;  ///< Device pixels for each logical one.
  RasterMode mode = RasterMode::synchronous;
};

/// Of one item whose picture is rasterized: a Lottie player, an SVG, a text or a shape.
struct ItemStats {
  std::string name;        ///< The item's, or else its artwork's.
  Seconds raster_time{0};  ///< Of its last picture.
  std::uint64_t drawn_frames = 0;
  std::uint64_t skipped_frames = 0;  ///< Because the one before was not done.
  std::size_t memory_bytes = 0;      ///< Of pixels and caches on the CPU.
};

/// 2D items over the scene. Coordinates are logical pixels from the top left. An overlay and its
/// items belong to one thread at a time, which is the renderer's while it draws.
class Overlay {
 public:
  Overlay();
  /// Moving keeps every Item valid, and leaves `other` an empty overlay.
  Overlay(Overlay&& other) noexcept;
  Overlay& operator=(Overlay&& other) noexcept;
  /// Does not wait for pictures that workers are drawing.
  ~Overlay();

  /// The group that fills the screen and holds all other items.
  Item root() const;
  template <class Content>
  detail::HandleFor<Content> add(Content content, const ItemOptions& options = {}) {
    return root().add(std::move(content), options);
  }
  /// The first item with this name, or a null handle.
  Item find(std::string_view name) const;

  /// Moves playback and transitions on, then calls the callbacks that fell due.
  void update(Seconds delta);

  /// The front item whose logical bounds hold the point, or a null handle. Groups and hidden
  /// items are never hit.
  Item hit_test(Vec2 point) const;
  /// Reports the pointer, if there is one, and its button; calls the hover, press and click
  /// callbacks, and moves the focus. Returns whether an item that has such a callback, or can have
  /// the focus, has the pointer.
  bool set_pointer(std::optional<Vec2> point, bool down);

  /// The item that keys and gamepads act on, or a null handle. A hidden item never has the focus.
  /// While none has it, `update` gives it to the first focusable one that is no text field.
  Item focus() const;
  /// Takes a focusable item, a text field, or `{}` for none.
  void set_focus(const Item& item);

  const OverlayView& view() const;
  void set_view(const OverlayView& view);
  /// For `Renderer::draw`. It redraws the artwork that changed, or in live mode starts to. The
  /// list is valid until the next call.
  const DrawList& draw_list();

  std::vector<ItemStats> stats() const;

 private:
  std::unique_ptr<overlay::OverlayState> state_;
};

}  // namespace gnomon
