#pragma once

#include "assimp/reader.hpp"

namespace gnomon::io::assimp {

/// Throws for the faults that Assimp is known to meet with a crash, a hang or a wrong result, and
/// warns of what it drops in silence.
void screen(std::string_view bytes, Format format, Import& import);

}  // namespace gnomon::io::assimp
