#pragma once

#include <map>

#include "assimp/reader.hpp"

namespace gnomon::io::assimp {

/// Assimp refers to nodes by name. Where names repeat, the first node counts.
using PartsByName = std::map<std::string_view, std::uint32_t>;

void import_animation(const aiAnimation& animation, const PartsByName& parts, Import& import);

}  // namespace gnomon::io::assimp
