#pragma once

namespace gnomon::detail {

/// Whether a byte of UTF-8 is not the first of its character.
constexpr bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

}  // namespace gnomon::detail
