#pragma once

#include <cstdint>
#include <memory>

#include "gnomon/core/detail/pointers.hpp"
#include "gnomon/core/geometry2d.hpp"
#include "gnomon/core/pixels.hpp"
#include "gnomon/lottie/lottie.hpp"
#include "gnomon/lottie/overrides.hpp"
#include "gnomon/vector/raster_options.hpp"

namespace gnomon {

/// Where a layer shadow's direction, distance and softness are measured.
enum class ShadowSpace : std::uint8_t {
  /// In the composition that holds the layer: turning or scaling the layer changes none of them.
  composition,
  /// For precomp, image and solid layers, in the layer's own space, as other players do.
  layer,
};

/// Choices in which Lottie players differ.
struct LottieSettings {
  float softness_scale = 0.25F;  ///< A shadow's σ for each unit of softness; lottie-web's.
  ShadowSpace shadow_space = ShadowSpace::composition;
  /// Off, each fill and stroke casts a shadow of its own.
  bool apply_shadows_to_layers = true;
  /// Off, each fill and stroke is made translucent by itself: cheaper, but overlaps show.
  bool apply_opacity_to_layers = true;

  friend bool operator==(const LottieSettings&, const LottieSettings&) = default;
};

/// Draws the frames of one player. It reuses what a frame shares with the one drawn before, but a
/// picture never depends on that. One thread at a time may use it.
class LottieRasterizer {
 public:
  explicit LottieRasterizer(Lottie lottie, const LottieSettings& settings = {});
  LottieRasterizer(LottieRasterizer&&) noexcept;
  LottieRasterizer& operator=(LottieRasterizer&&) noexcept;
  ~LottieRasterizer();

  const Lottie& lottie() const;
  void set_settings(const LottieSettings& settings);
  /// Copies them. They must have been made for the same `Lottie`.
  void set_overrides(const LottieOverrides& overrides);

  /// Replaces the pixels of `target` with a frame, premultiplied and clipped to the composition.
  /// `frame` counts from the in-point, may have a fraction, and is clamped to `last_frame()`.
  /// `placement` maps the composition's pixels to the target's.
  void draw(PixelView target, double frame, const Affine& placement,
            const RasterOptions& options = {});
  /// The same, fitted and centred.
  void draw(PixelView target, double frame, const RasterOptions& options = {});

  experimental::RasterStats stats() const;

 private:
  struct State;
  detail::Owned<State> state_;
};

}  // namespace gnomon
