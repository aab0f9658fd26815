#pragma once

#include "gnomon/lottie/rasterizer.hpp"

#include "draw/image_painter.hpp"
#include "draw/mask_builder.hpp"
#include "draw/shape_builder.hpp"
#include "draw/text_builder.hpp"
#include "geometry/transform.hpp"

namespace gnomon::lottie {

/// Turns one frame of the model into calls on a canvas. It keeps memory between frames, but the
/// calls depend on its arguments alone.
class FrameBuilder {
 public:
  void draw(const Composition& composition, const Affine& placement, const Sampler& sample,
            const LottieSettings& settings, Canvas& canvas);

 private:
  /// One composition, or one use of a precomp, at one time.
  struct LayerStack {
    const std::vector<Layer>& layers;
    Affine transform;  ///< To pixels.
    Sampler sample;
    std::size_t first_matrix;  ///< In `matrices_`.
  };

  void draw_layers(const std::vector<Layer>& layers, const Affine& transform, const Sampler& sample,
                   const Brush& brush);
  Affine matrix_of(const LayerStack& stack, int index);
  void draw_layer(const LayerStack& stack, int index, const Brush& brush);
  void draw_with_effects(const LayerStack& stack, const Layer& layer, const Affine& transform,
                         const Brush& brush);
  LayerStyle style_for(const Effect& effect, const LayerStack& stack, const Layer& layer,
                       const Affine& transform) const;
  void draw_content(const Layer& layer, const Affine& transform, const Sampler& sample,
                    const Brush& brush);
  void draw_precomp(const Precomp& precomp, const Layer& layer, const Affine& transform,
                    const Sampler& sample, const Brush& brush);

  LottieSettings settings_;
  double frame_rate_ = 0;
  /// The `matrix_of` of each layer of each open stack, once it is needed.
  std::vector<std::optional<Affine>> matrices_;
  ShapeBuilder shapes_;
  MaskBuilder masks_;
  TextBuilder text_;
  ImagePainter images_;
};

}  // namespace gnomon::lottie
