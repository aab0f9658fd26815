#pragma once

#include <filesystem>
#include <string_view>

namespace gnomon::cli {

enum class FileKind { model, scene, lottie, svg, panorama };

/// Goes by the extension, in any letter case. What it does not know is left to the model loader.
FileKind kind_of(const std::filesystem::path& file);
bool is_artwork(const std::filesystem::path& file);

/// Whether `pattern` has a place for a frame's number: `%d`, or `%04d` for a least width.
bool is_frame_pattern(std::string_view pattern);
/// `pattern` with the number in its last such place. All else, `%` too, stays as it is.
std::filesystem::path frame_path(std::string_view pattern, int frame);

}  // namespace gnomon::cli
