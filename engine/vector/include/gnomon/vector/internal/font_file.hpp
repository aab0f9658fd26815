#pragma once

#include <string>

namespace gnomon::detail {

/// The UTF-8 path of the TrueType file that best matches a list of families, or else nothing.
std::string find_truetype_file(const char* families);

}  // namespace gnomon::detail
