#pragma once

#include <memory>
#include <string>
#include <string_view>

// What fonts need from the system. fonts_linux.cpp and fonts_windows.cpp each define all of it.
namespace gnomon::detail {

/// Tells Fontconfig where the machine's fonts are, if the machine does not.
void configure_fontconfig(bool has_bundled_fonts);

/// A font for Fontconfig, which reads only files.
struct FontCopy {
  std::string file;  ///< Empty if no copy can be made.
  std::string_view bytes;
  std::shared_ptr<void> owner;  ///< Of the file and the bytes.
};
FontCopy copy_font_to_file(std::string_view bytes);

}  // namespace gnomon::detail
