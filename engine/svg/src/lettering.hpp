#pragma once

#include <unordered_map>

#include "xml.hpp"

// How much text a document has, and how large it may be laid out.
namespace gnomon::svg {

/// A run is the letters between two tags, which librsvg lays out as one.
struct Letters {
  double longest_run = 0;
  double vertices = 0;
};

class LetterCounter {
 public:
  /// What the element draws by itself, without its children.
  Letters drawn_by(Element element, const ElementIndex& index);

 private:
  Letters in_and_below(Element element);

  std::unordered_map<const void*, Letters> known_;
};

/// The most that a length can be: the larger of a fixed one and a multiple of the inherited font
/// size. A size that is stated does not hide the inherited one, since it may lose in the cascade.
struct FontBound {
  double fixed = 0;
  double ems = 0;

  double at(double font_size) const;
  void include(const FontBound& other);
  /// The same bound in terms of the parent's font, for an element whose own is bounded by `font`.
  FontBound under(const FontBound& font) const;
};

/// Whether the CSS property can set the font size.
bool sets_font_size(std::string_view property);
/// From a value of `font-size` or `font`. A negative size is past any limit.
FontBound font_size_in(std::string_view value);

}  // namespace gnomon::svg
