#pragma once

#include <filesystem>

namespace examples {

/// A file in the project's assets/, whatever the working directory is.
inline std::filesystem::path asset(const std::filesystem::path& name) {
  return std::filesystem::path(GNOMON_ASSETS) / name;
}

}  // namespace examples
