#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gnomon/app/app.hpp"

namespace gnomon::detail {

/// An App's options, as the command line has changed them.
struct Launch {
  Size size;
  std::optional<int> frames;  ///< Set exactly when there is to be no window.
  std::filesystem::path screenshot;
  bool help = false;
  std::vector<std::string> others;
};

/// Throws an Error that names the wrong option.
Launch parse_launch(const AppOptions& options);

/// As `parse_launch`, but ends the program after wrong arguments or `--help`. From then on, an
/// Error that nothing catches is reported in one line.
Launch launch(const AppOptions& options);

}  // namespace gnomon::detail
