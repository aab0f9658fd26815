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
};

/// Says what browsers draw and librsvg 2.54 does not in terms that it knows, and adds what is
/// still beyond it to `unsupported`.
void rewrite_for_librsvg(XmlDocument& document, FeatureSet& unsupported);

// Its steps, in attributes.cpp and references.cpp.
void mend_attributes(Element element);
void mend_paint_servers(XmlDocument& document);
void replace_compound_clips(XmlDocument& document, const Rect& view_box);
void size_used_viewports(XmlDocument& document);

/// Comes before the limits are checked, since a variable can hold a reference.
void resolve_variables(XmlDocument& document, const Source& source);

}  // namespace gnomon::svg
