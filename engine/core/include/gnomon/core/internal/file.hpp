#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// File access shared by the modules.
namespace gnomon::detail {

/// The file's bytes. Throws an Error that names the file.
std::string read_file(const std::filesystem::path& path);

/// Replaces the file in one step, so that a failure or a crash leaves the old one whole.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Of ASCII letters only, whatever the locale.
std::string lower_case(std::string text);
/// ".glb" for "Model.GLB".
std::string lower_case_extension(const std::filesystem::path& path);

}  // namespace gnomon::detail
