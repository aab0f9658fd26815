#pragma once

#include <optional>
#include <string>
#include <string_view>

// Base64, as in RFC 4648.
namespace gnomon::detail {

std::string encode_base64(std::string_view bytes);
/// Takes both alphabets, and skips white space and padding. Any other character gives nothing.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace gnomon::detail
