#pragma once

#include <string_view>

namespace gnomon::detail {

/// For a name from a command line. Any will do for a PNG, but for one that promises another format
/// and so may be that of a file to keep. That, or an empty one, throws.
void check_png_name(std::string_view name);

}  // namespace gnomon::detail
