#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gnomon/app/app.hpp"

namespace gnomon::detail {

/// What the command line asks of an App.
struct Launch {
  std::optional<Size> size;
  std::optional<int> frames;  ///< Set exactly when there is to be no window.
  std::filesystem::path screenshot;
  bool help = false;
  std::vector<std::string> others;
};

/// Throws an Error that names the wrong option.
Launch parse_launch(Arguments arguments);

/// As `parse_launch`, but ends the program after wrong arguments or `--help`. From then on, an
/// Error that nothing catches is reported in one line.
Launch launch(const AppOptions& options);

}  // namespace gnomon::detail
