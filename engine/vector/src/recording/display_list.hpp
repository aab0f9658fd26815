#pragma once

#include "gnomon/vector/internal/canvas.hpp"
#include "gnomon/vector/internal/hash.hpp"

#include "shader.hpp"

namespace gnomon::detail {

/// A fill, a stroke or a bitmap.
struct Shape {
  Path path;
  Affine transform;
  FillRule rule = FillRule::non_zero;
  bool antialias = true;
  bool stroked = false;
  Stroke stroke;
  std::uint64_t geometry_key = 0;  ///< Names all of the above.

  Shader shader;
  std::uint8_t opacity = 255;  ///< Of a gradient or a bitmap; a colour has it in its alpha.
  bool opaque = false;
  std::uint64_t paint_key = 0;  ///< Names the three above.
};

/// Nodes that are composited as one. It needs no surface, because it is done tile by tile.
struct Group {
  std::uint8_t opacity = 255;
  BlendMode blend = BlendMode::normal;
  std::optional<Recolor> recolor;
  std::optional<MaskMode> mask;
  std::uint32_t mask_begin = 0;  ///< The node where the content ends and the mask starts.
  bool content_blends = false;   ///< Some of the content must not see what is below the group.
  std::uint64_t key = 0;         ///< Names the settings above.

  /// Whether, its mask apart, drawing the content straight onto the backdrop gives the same.
  bool is_plain() const {
    return opacity == 255 && blend == BlendMode::normal && !recolor && !content_blends;
  }
  bool mask_is_inverted() const {
    return mask == MaskMode::inverted_alpha || mask == MaskMode::inverted_luminance;
  }
};

/// Nodes that are blurred or cast a shadow. That reads across tiles, so it needs a surface.
struct Filter {
  Vec2 sigma{0};
  Vec2 offset{0};
  std::optional<Pixel> shadow_color;
  bool keeps_content = false;
  Rect content_bounds;
};

struct Node {
  enum class Kind : std::uint8_t { shape, group, filter };

  Kind kind = Kind::shape;
  std::uint32_t index = 0;  ///< Among those of its kind.
  std::uint32_t end = 0;    ///< The node after its last descendant.
  Rect bounds;              ///< In pixels. Nothing is drawn beyond them.
  std::uint64_t key = 0;    ///< Names all that it draws.
};

/// A picture, as a tree of nodes in drawing order, each before its descendants.
struct DisplayList {
  Size size;
  std::vector<Node> nodes;
  std::vector<Shape> shapes;  ///< Those from `shape_count` on are kept for their memory.
  std::uint32_t shape_count = 0;
  std::vector<Group> groups;
  std::vector<Filter> filters;
  std::vector<RampSegment> ramps;
  std::vector<std::shared_ptr<const BitmapLevels>> bitmaps;  ///< Keeps the shaders' pixels alive.

  Rect viewport() const { return Rect::from_corners({0, 0}, {size.width, size.height}); }
  /// Names the whole picture.
  std::uint64_t key() const {
    Hash hash;
    for (std::uint32_t i = 0; i < nodes.size(); i = nodes[i].end) hash.add(nodes[i].key);
    return hash.value();
  }
};

}  // namespace gnomon::detail
