#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "gnomon/core/blend_mode.hpp"
#include "gnomon/core/drop_shadow.hpp"
#include "gnomon/core/pixels.hpp"
#include "gnomon/vector/internal/bitmap.hpp"
#include "gnomon/vector/internal/paint.hpp"
#include "gnomon/vector/path.hpp"
#include "gnomon/vector/raster_limits.hpp"
#include "gnomon/vector/raster_options.hpp"
#include "gnomon/vector/stroke.hpp"

namespace gnomon::detail {

/// Recolours a layer by brightness and keeps its alpha. The colours' alpha is not used.
struct Recolor {
  Rgba8 dark;    ///< What black becomes.
  Rgba8 middle;  ///< What middle grey becomes.
  Rgba8 light;   ///< What white becomes.
  float amount = 1;
};

/// What happens to a layer as a whole. The order is: mask, recolouring, blur, shadow, then opacity
/// and blend mode. Lengths are the target's pixels.
struct LayerStyle {
  float opacity = 1;
  BlendMode blend = BlendMode::normal;
  std::optional<Recolor> recolor;
  Vec2 blur{0, 0};  ///< A Gaussian's σ along x and y. The cost does not grow with it.
  std::optional<DropShadow> shadow;
  bool shadow_only = false;  ///< Leaves out the layer that casts the shadow.
};

/// What of a mask lets its layer through.
enum class MaskMode : std::uint8_t {
  alpha,
  inverted_alpha,
  luminance,
  inverted_luminance,
  /// Its alpha is the most that the layer keeps. Multiplying would thin out a shape that ends
  /// where the mask ends.
  ceiling,
};

using experimental::RasterStats;

/// Draws anti-aliased vector pictures on the CPU:
///
///     canvas.begin(image.size);
///     canvas.push_layer({.opacity = 0.8F, .shadow = DropShadow{}});
///     canvas.fill(Path().add_ellipse({8, 8, 48, 48}), {to_rgba8(0xE4572E_rgb)});
///     canvas.pop_layer();
///     canvas.finish(view_of(image));
///
/// Describe each picture in full. The canvas finds what it has in common with the one before and
/// reuses that work, so keep one canvas for each thing that animates. One thread at a time may use
/// it. A shape with a coordinate that is not finite is not drawn.
class Canvas {
 public:
  /// A copy of a part of one picture, to be drawn again in later ones.
  class Recording {
   public:
    struct Data;

    Recording();
    ~Recording();
    std::size_t memory() const;

   private:
    friend Canvas;
    std::unique_ptr<Data> data_;
  };

  Canvas();
  Canvas(Canvas&&) noexcept;
  Canvas& operator=(Canvas&&) noexcept;
  ~Canvas();

  /// Starts a transparent picture. Each side is at most `max_image_side`.
  void begin(Size size);

  /// `transform` maps the path, with its stroke and gradient, to pixels.
  void fill(const Path& path, const Paint& paint, const Affine& transform = {},
            FillRule rule = FillRule::non_zero);
  void stroke(const Path& path, const Stroke& stroke, const Paint& paint,
              const Affine& transform = {});
  /// `transform` maps the bitmap's pixels to the target's.
  void draw(const Bitmap& bitmap, const Affine& transform = {}, float opacity = 1);

  /// What is drawn until `pop_layer` is composited as one.
  void push_layer(const LayerStyle& style = {});
  /// What is drawn from here to `pop_layer` is not seen: it is the current layer's mask.
  void begin_mask(MaskMode mode = MaskMode::alpha);
  void pop_layer();
  /// Shorthand for a mask that is one rectangle, followed by `pop_layer`; and faster.
  void pop_layer_clipped(const Rect& clip, const Affine& transform = {},
                         MaskMode mode = MaskMode::alpha);

  /// Copies what is drawn between these two calls, in which each layer that is pushed is popped.
  void begin_recording(Recording& recording);
  void end_recording(Recording& recording);
  /// Draws it again, much faster than the calls did. If it was made at another size, or on the
  /// other side of a blur or a shadow, this draws nothing and returns false.
  bool replay(const Recording& recording);

  /// Replaces the pixels of `target`, which has the size given to `begin`, with the picture,
  /// premultiplied. Throws if a layer is still open or the picture is past a limit.
  void finish(PixelView target, const RasterOptions& options = {});

  /// Names what was drawn since `begin`: pictures of one size and key are the same.
  std::uint64_t key() const;

  void set_limits(const RasterLimits& limits);
  /// How much of each limit the last picture took.
  RasterLimits spent() const;
  RasterStats stats() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gnomon::detail
