#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>

// Font files, made from the OpenType and WOFF specifications.
namespace gnomon::test {

/// Big-endian, of 16 bits each.
inline std::string font_words(std::initializer_list<std::int64_t> numbers) {
  std::string bytes;
  for (const std::int64_t number : numbers) {
    bytes += {static_cast<char>(number >> 8), static_cast<char>(number)};
  }
  return bytes;
}

inline std::string font_long(std::size_t number) {
  return font_words({static_cast<std::int64_t>(number >> 16U), static_cast<std::int64_t>(number)});
}

/// A TrueType font whose "A" fills the em above the baseline, and whose space is as wide. Its
/// ascent is 1 and its descent 0.2.
inline std::string block_font(const std::string& family) {
  std::string name;
  for (const char letter : family) name += font_words({letter});
  const std::map<std::string, std::string> tables{
      {"cmap", font_words({0, 1, 3, 10, 0, 12, 12, 0, 0, 40, 0, 0, 0, 2}) +
                   font_words({0, ' ', 0, ' ', 0, 2, 0, 'A', 0, 'A', 0, 1})},
      {"glyf",
       font_words({1, 0, 0, 1000, 1000, 3, 0, 0x0101, 0x0101, 0, 0, 1000, 0, 0, 1000, 0, -1000})},
      {"head", font_words({1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000}) + std::string(16, '\0') +
                   font_words({0, 0, 1000, 1000, 0, 8, 2, 0, 0})},
      {"hhea", font_words({1, 0, 1000, -200, 0, 1000, 0, 0, 1000, 1, 0, 0, 0, 0, 0, 0, 0, 3})},
      {"hmtx", font_words({1000, 0, 1000, 0, 1000, 0})},
      {"loca", font_words({0, 0, 17, 17})},
      {"maxp", font_words({1, 0, 3, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0})},
      {"name", font_words({0, 1, 18, 3, 1, 0x409, 1, std::ssize(name), 0}) + name}};
  std::string directory = font_words({1, 0, std::ssize(tables), 128, 3, 0});
  std::string data;
  for (const auto& [tag, bytes] : tables) {
    directory += tag + font_long(0) + font_long(12 + 16 * tables.size() + data.size()) +
                 font_long(bytes.size());
    data += bytes + std::string(-bytes.size() % 4, '\0');
  }
  return directory + data;
}

/// That font as WOFF, with its tables stored and not compressed.
inline std::string as_woff(const std::string& font) {
  constexpr std::size_t count = 8;
  constexpr std::size_t growth = 32 + 4 * count;
  std::string woff = "wOFF" + font.substr(0, 4) + font_long(font.size() + growth) +
                     font_words({count, 0}) + font_long(font.size()) + std::string(24, '\0');
  for (std::size_t at = 12; at < 12 + 16 * count; at += 16) {
    const std::size_t offset =
        static_cast<std::uint8_t>(font[at + 10]) * 256U + static_cast<std::uint8_t>(font[at + 11]);
    woff += font.substr(at, 4) + font_long(offset + growth) + font.substr(at + 12, 4) +
            font.substr(at + 12, 4) + font_long(0);
  }
  return woff + font.substr(12 + 16 * count);
}

}  // namespace gnomon::test
