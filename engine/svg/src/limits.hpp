#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "gnomon/svg/svg.hpp"

#include "rewrite.hpp"

namespace gnomon::svg {

/// Unpacks and parses a document, and throws if it, or one that it refers to, is past a limit.
/// Images that will be missing from the picture go to `unsupported`.
XmlDocument parse_within_limits(std::string_view bytes, const Source& source,
                                FeatureSet& unsupported);

/// The file's bytes, unless there are too many.
std::string read_within_limits(const std::filesystem::path& path, const SvgLimits& limits);

}  // namespace gnomon::svg
