#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "gnomon/core/blend_mode.hpp"
#include "gnomon/core/detail/array_state.hpp"
#include "gnomon/core/drop_shadow.hpp"
#include "gnomon/core/geometry2d.hpp"
#include "gnomon/core/pixel_source.hpp"

namespace gnomon {

// The commands of a DrawList. "Target" coordinates are the target's pixels from the top left.
// A tint multiplies premultiplied sRGB.
namespace detail {

/// The source's newest picture, or a part of it.
struct DrawPicture {
  std::shared_ptr<PixelSource> source;
  Affine target_from_content;
  std::optional<Rect> region;  ///< In the picture's pixels.
  Vec4 tint{1};
};

struct RoundedRect {
  Affine target_from_local;
  Rect rect;
  float radius = 0;
};

struct DrawBox {
  RoundedRect shape;
  Vec4 fill{0};  ///< Premultiplied sRGB, as is `border`.
  Vec4 border{0};
  float border_width = 0;  ///< Inside the shape.
};

/// Many rounded rectangles.
struct DrawMarks {
  /// Attributes: centre, size, premultiplied linear colour, turn in radians, corner radius.
  enum Attribute { positions, sizes, colors, rotations, radii };

  /// Around all marks, throughout their transitions.
  static Rect bounds_of(const ItemBatch& batch);

  ItemBatch batch;
  Affine target_from_local;
  Vec4 tint{1};
};

/// What follows, up to the matching EndLayer, is drawn to a surface, clipped, given its shadow,
/// and then composited once.
struct BeginLayer {
  std::uint64_t id = 0;  ///< The same from frame to frame, so that the surface can be kept.
  std::weak_ptr<const void> owner;  ///< The surface is freed when this goes.
  Vec4 tint{1};
  BlendMode blend = BlendMode::normal;
  std::optional<RoundedRect> clip;
  std::optional<DropShadow> shadow;  ///< Its lengths are target pixels.
};

struct EndLayer {};

/// How far a shadow's blur reaches, in whole pixels.
float blur_reach(const DropShadow& shadow);
/// `area` and all from where a shadow can fall into it, up to 1024 pixels away.
Rect casting_into(const Rect& area, const DropShadow& shadow);

/// `view` and half its size again on each side. Items beyond that give up their textures.
Rect surroundings(const Rect& view);

using DrawCommand = std::variant<DrawPicture, DrawBox, DrawMarks, BeginLayer, EndLayer>;

}  // namespace detail

/// One frame of 2D drawing, from back to front. An Overlay makes it and the Renderer draws it.
struct DrawList {
  /// @private
  std::vector<detail::DrawCommand> commands;
};

}  // namespace gnomon
