#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace gnomon {

/// A font of the system's, or one from `load_font`. Characters that it lacks come from others.
struct Font {
  std::string family = "sans-serif";  ///< Or several, with commas between, in order of preference.
  float size = 16;                    ///< The em, in logical pixels.
  int weight = 400;                   ///< As in CSS: 700 is bold.
  bool italic = false;

  friend bool operator==(const Font&, const Font&) = default;
};

/// Reads a TTF, OTF, WOFF or WOFF2 file, and returns its family, weight and slant. From then on all
/// text, in artwork too, finds it by that family, ahead of the system's. Any thread may call it.
Font load_font(const std::filesystem::path& path);
/// The same from memory, which is copied. Errors start with `name`.
Font parse_font(std::string_view bytes, std::string_view name = "font");

/// Where each line of a text lies.
enum class TextAlign : std::uint8_t { left, center, right };

/// How a text is broken into lines. Lengths are in the unit of Font::size.
struct TextLayout {
  float wrap_width = 0;               ///< Lines break to fit in this; 0 breaks at line feeds only.
  TextAlign align = TextAlign::left;  ///< Within `wrap_width`, or else the longest line.
  float line_spacing = 1;             ///< Multiplies the font's line height.
  float letter_spacing = 0;

  friend bool operator==(const TextLayout&, const TextLayout&) = default;
};

}  // namespace gnomon
