#pragma once

#include <set>
#include <string>

#include "xml.hpp"

namespace gnomon::svg {

using FeatureSet = std::set<std::string>;

/// Says what browsers draw and librsvg 2.54 does not in terms that it knows, and adds what is
/// still beyond it to `unsupported`.
void rewrite_for_librsvg(XmlDocument& document, FeatureSet& unsupported);

}  // namespace gnomon::svg
