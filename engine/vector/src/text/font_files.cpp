#include <fontconfig/fontconfig.h>

#include "gnomon/core/internal/file.hpp"
#include "gnomon/core/internal/system.hpp"
#include "gnomon/vector/internal/font_file.hpp"

#include "font_system.hpp"
#include "typesetter.hpp"

namespace gnomon::detail {

void find_fonts() {
  std::error_code error;
  const std::filesystem::directory_iterator files(program_file().parent_path() / "fonts", error);
  configure_fontconfig(!error);
  for (const std::filesystem::directory_entry& file : files) {
    FcConfigAppFontAddFile(nullptr,
                           reinterpret_cast<const FcChar8*>(file.path().u8string().c_str()));
  }
}

std::string find_truetype_file(const char* families) {
  const std::lock_guard lock(Typesetter::get().mutex);
  const Freed<FcPattern, FcPatternDestroy> wanted(
      FcNameParse(reinterpret_cast<const FcChar8*>(families)));
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultNoMatch;
  const Freed<FcPattern, FcPatternDestroy> found(FcFontMatch(nullptr, wanted.get(), &result));
  FcChar8* file = nullptr;
  if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &file) != FcResultMatch) return {};
  const std::string path = reinterpret_cast<const char*>(file);
  return lower_case(path).ends_with(".ttf") ? path : "";
}

}  // namespace gnomon::detail
