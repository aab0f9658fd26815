#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "gnomon/core/detail/pointers.hpp"
#include "gnomon/core/image.hpp"
#include "gnomon/core/pixel_source.hpp"
#include "gnomon/lottie/lottie.hpp"
#include "gnomon/svg/svg.hpp"
#include "gnomon/vector/path.hpp"
#include "gnomon/vector/stroke.hpp"
#include "gnomon/vector/text.hpp"

/// @file
/// What an overlay item can show. Lengths are logical pixels.

namespace gnomon {

namespace overlay {
class StillPixels;
struct Atlas;
}  // namespace overlay

/// Nothing but its children. Without a size it is a point, to which they are anchored.
struct Group {
  bool fills_parent = false;  ///< Takes its parent's size, or the screen's.

  friend bool operator==(const Group&, const Group&) = default;
};

/// A rounded rectangle of the item's size. The GPU draws it, so it is sharp in any motion.
struct Box {
  Color fill{1, 1, 1};
  float corner_radius = 0;
  Color border_color{0, 0, 0};
  float border_width = 0;  ///< Inside the rectangle.

  friend bool operator==(const Box&, const Box&) = default;
};

/// UTF-8, shaped and wrapped, and never read as markup.
struct Text {
  std::string text;
  Font font;
  Color color{1, 1, 1};
  TextLayout layout;

  friend bool operator==(const Text&, const Text&) = default;
};

/// One line that the user edits: see TextFieldItem. Without a size it is twelve ems wide.
struct TextField {
  std::string text;         ///< UTF-8, without control characters.
  std::string placeholder;  ///< Shown, fainter, while there is no text.
  Font font;
  Color color{1, 1, 1};
  int max_length = 256;  ///< In code points, up to 4096.
  Box box{{0.01F, 0.01F, 0.01F}, 4, {0.2F, 0.2F, 0.2F}, 1};
  Vec2 padding{8, 6};  ///< Between the box and the text.

  friend bool operator==(const TextField&, const TextField&) = default;
};

/// A filled and stroked path, whose origin is at the item's position.
struct Shape {
  Path path;
  Color fill{1, 1, 1};
  Color stroke_color{0, 0, 0, 0};
  Stroke stroke;
  FillRule fill_rule = FillRule::non_zero;

  friend bool operator==(const Shape&, const Shape&) = default;
};

/// Any number of dots and rounded rectangles, around the item's position. See MarksItem.
struct Marks {
  friend bool operator==(const Marks&, const Marks&) = default;
};

/// An immutable image, or a live one. Copies are cheap, and share one texture.
class Picture {
 public:
  explicit Picture(Image image);

  /// Shows the newest picture of a source of this size, such as a RenderTexture's.
  Picture(std::shared_ptr<PixelSource> source, Size size);

  /// The file, as an absolute path. Empty unless it comes from load_picture.
  const std::filesystem::path& path() const;
  Size size() const { return size_; }
  Image image() const;  ///< Throws if it has a source.
  const std::shared_ptr<PixelSource>& source() const { return source_; }

  friend bool operator==(const Picture&, const Picture&) = default;

 private:
  friend overlay::StillPixels;
  Size size_;
  detail::Shared<overlay::StillPixels> pixels_;
  detail::Shared<PixelSource> source_;
};

Picture load_picture(const std::filesystem::path& path, const ImageOptions& options = {});

namespace detail {
/// Reads its file anew, with the options that it was loaded with.
Picture load_again(const Picture& picture);
}  // namespace detail

/// Which frames a BakedLottie or a BakedSvg holds, and how large.
struct BakeOptions {
  std::vector<std::string> markers;  ///< By default, the whole animation.
  /// Pixels of each frame for each of the animation's own. Bake as large as it will be shown.
  float scale = 1;
  std::size_t budget_bytes = 64U << 20U;  ///< Baking throws rather than take more.

  friend bool operator==(const BakeOptions&, const BakeOptions&) = default;
};

/// Frames of a Lottie animation, drawn once. Any number of items can play them with no
/// rasterizing, and those that follow each other are one draw call. Copies are cheap.
class BakedLottie {
 public:
  explicit BakedLottie(const Lottie& lottie, const BakeOptions& options = {});

  const Lottie& lottie() const;
  const BakeOptions& options() const;
  /// Of the frames. The GPU's copy, with its mipmaps, takes a third more.
  std::size_t memory_bytes() const;

  friend bool operator==(const BakedLottie&, const BakedLottie&) = default;

 private:
  friend overlay::Atlas;
  detail::Shared<const overlay::Atlas> atlas_;
};

/// The same for an SVG: the frames of its `duration()`.
class BakedSvg {
 public:
  explicit BakedSvg(const Svg& svg, const BakeOptions& options = {});

  const Svg& svg() const;
  const BakeOptions& options() const;
  std::size_t memory_bytes() const;

  friend bool operator==(const BakedSvg&, const BakedSvg&) = default;

 private:
  friend overlay::Atlas;
  detail::Shared<const overlay::Atlas> atlas_;
};

using ItemContent = std::variant<Group, Box, Text, Shape, Marks, Picture, Svg, Lottie, BakedLottie,
                                 BakedSvg, TextField>;

}  // namespace gnomon
