#pragma once

#include <memory>
#include <string>

#include "gnomon/core/geometry2d.hpp"
#include "gnomon/core/pixels.hpp"

namespace gnomon::svg {

struct Document;

/// librsvg's copy of a document, which must outlive it. Two threads in one abort the process.
class Handle {
 public:
  /// Marks the root element for the style sheet that places it.
  static constexpr const char* root_attribute = "data-gnomon-root";

  explicit Handle(const Document& document);

  /// The bounds of what is drawn, in user space.
  Rect measure();

  /// Replaces the pixels with cairo's premultiplied 0xAARRGGBB, unclipped. `css` is added to the
  /// document's styles, and stays in force for later pictures unless it is overruled.
  void draw(PixelView target, const Affine& placement, const std::string& css);

 private:
  void draw_directly(PixelView target, const Affine& placement, const std::string& css);
  void draw_upright_and_turn(PixelView target, const Affine& placement, const std::string& css);
  void draw_whole_and_cut(PixelView target, const Affine& placement, const std::string& css);
  void draw_by_way_of(Size size, const Affine& first_placement, PixelView target,
                      const Affine& placement, const std::string& css);

  const Document& document_;
  std::string fragment_;  ///< "#id", or empty for the whole document.
  std::unique_ptr<void, void (*)(void*)> handle_;
};

}  // namespace gnomon::svg
