#pragma once

#include <filesystem>

namespace gnomon::detail {

/// The running program's file, with links followed. Empty if the system does not tell.
std::filesystem::path program_file();

}  // namespace gnomon::detail
