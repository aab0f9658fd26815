#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "gnomon/svg/svg.hpp"

#include "xml.hpp"

namespace gnomon::svg {

using FeatureSet = std::set<std::string>;

/// Where a document comes from.
struct Source {
  std::string name;
  std::filesystem::path file;  ///< Absolute, or empty for a document in memory.
  SvgLimits limits;
  double font_size = 16;  ///< The most that it inherits, from a document that uses it.
};

/// Says what browsers draw and librsvg 2.54 does not in terms that it knows, and adds what is
/// still beyond it to `unsupported`.
void rewrite_for_librsvg(XmlDocument& document, FeatureSet& unsupported);

// Its steps, in attributes.cpp, references.cpp, filter_guards.cpp and filter_images.cpp.
void mend_attributes(Element element);
void mend_paint_servers(XmlDocument& document);
void replace_compound_clips(XmlDocument& document, const Rect& view_box);
void size_used_viewports(XmlDocument& document);
void guard_filters(XmlDocument& document);
void guard_filter_images(XmlDocument& document, FeatureSet& unsupported);

/// Whether librsvg could abort on the element as it stands in the file.
bool needs_filter_guard(Element element);
/// Whether it is a `<use>` or a `<feImage>` of an element, in this file or another.
bool refers_to_element(Element element);
/// Whether a filter step's input is one that no step makes.
bool is_standard_input(std::string_view name);

/// Comes before the limits are checked, since a variable can hold a reference.
void resolve_variables(XmlDocument& document, const Source& source);

}  // namespace gnomon::svg
