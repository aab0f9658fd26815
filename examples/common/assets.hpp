#pragma once

#include <cstdlib>
#include <filesystem>

namespace examples {

/// A file in the project's assets/, whatever the working directory is. The environment variable
/// GNOMON_ASSETS names another folder.
inline std::filesystem::path asset(const std::filesystem::path& name) {
  const char* moved = std::getenv("GNOMON_ASSETS");
  return std::filesystem::path(moved != nullptr ? moved : GNOMON_ASSETS) / name;
}

}  // namespace examples
