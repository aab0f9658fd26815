#pragma once

#include "import.hpp"

// Checks for the faults that Assimp meets with a crash, a hang or a silently wrong result. Each
// throws an Error.
namespace gnomon::io::assimp {

/// That the body holds all that the header declares. Returns where a binary body starts, or 0.
std::size_t screen_ply(std::string_view bytes);

/// That nodes form no cycle, and stay within the limits once their instances are expanded.
void screen_collada(std::string_view text, const Import& import);

}  // namespace gnomon::io::assimp
