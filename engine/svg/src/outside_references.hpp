#pragma once

#include <functional>

#include "rewrite.hpp"

// Whatever librsvg fetched for itself would escape the limits, and it follows an @import of the
// same sheet until its stack overflows.
namespace gnomon::svg {

/// Replaces each @import with what `read` gives for its address.
std::string fill_in_imports(std::string_view css,
                            const std::function<std::string(const std::string&)>& read);

/// Makes void each @import, XInclude and url() that leads out of the document. Returns whether
/// there were any.
bool cut_outside_references(XmlDocument& document, FeatureSet& unsupported);

}  // namespace gnomon::svg
