#include <filesystem>
#include <fstream>

#include <fmt/format.h>
#include <fontconfig/fontconfig.h>

#include "gnomon/core/internal/file.hpp"

#include "font_system.hpp"
#include "typesetter.hpp"

namespace gnomon::detail {
namespace {

// Fontconfig replaces the names in capitals. The rules are those that /etc/fonts has on Linux.
constexpr const char* windows_fonts = R"(<fontconfig>
  <dir>WINDOWSFONTDIR</dir>
  <dir>WINDOWSUSERFONTDIR</dir>
  <cachedir>LOCAL_APPDATA_FONTCONFIG_CACHE</cachedir>
  <selectfont><rejectfont>
    <pattern><patelt name="scalable"><bool>false</bool></patelt></pattern>
  </rejectfont></selectfont>

  <alias binding="same"><family>Helvetica</family><accept><family>Arial</family></accept></alias>
  <alias binding="same"><family>Times</family><accept><family>Times New Roman</family></accept></alias>
  <alias binding="same"><family>Courier</family><accept><family>Courier New</family></accept></alias>
  <alias><family>mono</family><accept><family>monospace</family></accept></alias>
  <match><edit name="family" mode="append_last"><string>sans-serif</string></edit></match>
  <alias><family>serif</family>
    <prefer><family>Times New Roman</family><family>DejaVu Serif</family></prefer></alias>
  <alias><family>monospace</family>
    <prefer><family>Consolas</family><family>DejaVu Sans Mono</family></prefer></alias>
  <alias><family>sans-serif</family>
    <prefer><family>Segoe UI</family><family>Arial</family><family>DejaVu Sans</family></prefer></alias>

  <!-- Slants a font that has no italic. -->
  <match target="font">
    <test name="slant"><const>roman</const></test>
    <test target="pattern" name="slant" compare="not_eq"><const>roman</const></test>
    <edit name="matrix">
      <matrix><double>1</double><double>0.2</double><double>0</double><double>1</double></matrix>
    </edit>
    <edit name="slant"><const>oblique</const></edit>
  </match>
</fontconfig>)";

struct HeldFont {
  std::ifstream file;  ///< Windows lets nobody delete an open file.
  std::string bytes;
};

}  // namespace

void configure_fontconfig(bool /*has_bundled_fonts*/) {
  const Freed<FcConfig, FcConfigDestroy> config(FcConfigCreate());
  FcConfigParseAndLoadFromMemory(config.get(), reinterpret_cast<const FcChar8*>(windows_fonts),
                                 FcTrue);
  FcConfigSetCurrent(config.get());
}

// FreeType cannot open a file that deletes itself. So the copy stays in the temporary folder, named
// by its contents, where later runs use it again.
FontCopy copy_font_to_file(std::string_view bytes) {
  const std::filesystem::path file =
      std::filesystem::temp_directory_path() /
      fmt::format("gnomon-{:016x}.ttf", std::hash<std::string_view>()(bytes));
  if (!std::filesystem::exists(file) || read_file(file) != bytes) write_file(file, bytes);
  const auto held = std::make_shared<HeldFont>(HeldFont{std::ifstream(file), std::string(bytes)});
  return {file.string(), held->bytes, held};
}

}  // namespace gnomon::detail
