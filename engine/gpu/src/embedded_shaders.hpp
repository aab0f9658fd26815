#pragma once

#include <optional>
#include <string_view>

namespace gnomon::gpu {

/// The text of a file, by its path below shaders/.
std::optional<std::string_view> embedded_shader(std::string_view path);

}  // namespace gnomon::gpu
