#pragma once

#include "tree/files.hpp"

namespace gnomon::svg {

/// The timing of each of a file's `animations`, by SMIL's rules. Those that start each other in a
/// ring are followed until they are seen to repeat.
std::vector<Timing> solve_timeline(const SourceFile& file, LoadReport& report);

}  // namespace gnomon::svg
