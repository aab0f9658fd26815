#pragma once

#include "gnomon/lottie/rasterizer.hpp"

#include "draw/image_painter.hpp"
#include "draw/mask_builder.hpp"
#include "draw/recording_cache.hpp"
#include "draw/shape_builder.hpp"
#include "draw/text_builder.hpp"
#include "geometry/transform.hpp"

namespace gnomon::lottie {

/// Turns one frame of the model into calls on a canvas. It keeps recordings between frames, but
/// the picture depends on its arguments alone.
class FrameBuilder {
 public:
  void draw(const Composition& composition, const Affine& placement, const Sampler& sample,
            const LottieSettings& settings, Canvas& canvas);
  /// Call it when the overrides or the themes have changed.
  void forget_recordings() { ++generation_; }

  std::size_t memory() const { return recordings_.memory(); }
  int layers_recorded() const { return layers_recorded_; }

 private:
  /// One composition, or one use of a precomp, at one time.
  struct LayerStack {
    const std::vector<Layer>& layers;
    Affine transform;  ///< To pixels.
    Sampler sample;
    std::size_t first_matrix;  ///< In `matrices_`.
    std::size_t first_slot;    ///< In `recordings_`.
  };

  void draw_layers(const std::vector<Layer>& layers, const Affine& transform, const Sampler& sample,
                   std::size_t first_slot, const Brush& brush);
  Affine matrix_of(const LayerStack& stack, int index);
  void draw_layer(const LayerStack& stack, int index, const Brush& brush);
  void draw_with_effects(const LayerStack& stack, const Layer& layer, const Affine& transform,
                         const Brush& brush);
  LayerStyle style_for(const Effect& effect, const LayerStack& stack, const Layer& layer,
                       const Affine& transform) const;
  void draw_content(const LayerStack& stack, const Layer& layer, const Affine& transform,
                    const Brush& brush);
  void draw_precomp(const Precomp& precomp, const LayerStack& stack, const Layer& layer,
                    const Affine& transform, const Brush& brush);
  template <class Draw>
  void draw_or_replay(const LayerStack& stack, const Layer& layer, const Affine& transform,
                      std::optional<std::size_t> still_period, const Brush& brush,
                      const Draw& draw);

  LottieSettings settings_;
  double frame_rate_ = 0;
  /// The `matrix_of` of each layer of each open stack, once it is needed.
  std::vector<std::optional<Affine>> matrices_;
  ShapeBuilder shapes_;
  MaskBuilder masks_;
  TextBuilder text_;
  ImagePainter images_;
  RecordingCache recordings_;
  std::uint64_t generation_ = 0;
  int layers_recorded_ = 0;
};

}  // namespace gnomon::lottie
