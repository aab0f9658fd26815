#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// librsvg picks an image's decoder by its stated type or its file's name, and says nothing when
// that fails.
namespace gnomon::svg {

std::string unescape_uri(const std::string& text);
std::string decode_data_uri(const std::string& uri);
std::string data_uri(std::string_view image_type, std::string_view bytes);

/// "png", "jpeg", "gif" or "bmp", by content. Empty for anything that librsvg may not decode.
std::string_view native_image_type(std::string_view bytes);
/// Whether librsvg takes a file of this name for an image of this type.
bool is_named_as(const std::filesystem::path& file, std::string_view image_type);
/// Throws if an image of a native type is damaged or cut short. Errors start with `name`.
void require_intact(std::string_view bytes, std::string_view name);

/// `href` if librsvg finds `file` by it, and else an address of the file by which it does.
std::string address_of(const std::filesystem::path& file, const std::string& href);

}  // namespace gnomon::svg
