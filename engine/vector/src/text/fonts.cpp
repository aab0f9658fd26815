#include "gnomon/vector/internal/fonts.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <set>

#include <fmt/format.h>
#include <fontconfig/fontconfig.h>
#include <ft2build.h>
// After ft2build.h.
#include <freetype/freetype.h>
#include <freetype/tttables.h>
#include <hb-ot.h>
#include <pango/pangofc-fontmap.h>
#include <pango/pangoft2.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/lazy_bytes.hpp"
#include "gnomon/core/log.hpp"

#include "font_system.hpp"
#include "typesetter.hpp"

namespace gnomon {
namespace detail {
namespace {

constexpr std::size_t most_remembered = 1024;

/// Guarded by the typesetter's mutex.
struct FontRegistry {
  std::vector<LoadedFont> fonts;
  std::vector<Font> described;    ///< For each of `fonts`.
  std::vector<FontCopy> copies;   ///< For each of `fonts`.
  std::set<std::string> checked;  ///< Lists of families, since the last font was loaded.
  std::set<std::string> warned;
  std::atomic<bool> has_fonts = false;  ///< Can be read without starting the typesetter.

  static FontRegistry& get() {
    static auto* const instance = new FontRegistry;  // Never destroyed: threads may outlive main.
    return *instance;
  }
};

const FcChar8* to_fontconfig(const std::string& text) {
  return reinterpret_cast<const FcChar8*>(text.c_str());
}

bool same_family(const std::string& a, const std::string& b) {
  return FcStrCmpIgnoreCase(to_fontconfig(a), to_fontconfig(b)) == 0;
}

bool is_generic(const std::string& family) {
  constexpr std::array names{"sans-serif", "sans",    "serif",     "monospace", "mono",
                             "cursive",    "fantasy", "system-ui", "emoji",     "math"};
  return std::ranges::any_of(names, [&](const char* name) { return same_family(family, name); });
}

bool has_family(const std::string& family) {
  const Freed<FcPattern, FcPatternDestroy> pattern(FcPatternCreate());
  FcPatternAddString(pattern.get(), FC_FAMILY, to_fontconfig(family));
  const Freed<FcObjectSet, FcObjectSetDestroy> nothing(FcObjectSetCreate());
  const Freed<FcFontSet, FcFontSetDestroy> found(FcFontList(nullptr, pattern.get(), nothing.get()));
  return found && found->nfont > 0;
}

/// The font as a TTF or OTF file, which is all that HarfBuzz reads.
std::string unpack_font(std::string_view bytes, std::string_view name) {
  const bool packed = bytes.starts_with("wOF") && bytes.size() > 20;
  std::size_t size = bytes.size();
  if (packed) {  // WOFF's totalSfntSize.
    size = 0;
    for (const char byte : bytes.substr(16, 4)) size = size << 8U | static_cast<std::uint8_t>(byte);
  }
  if (size > max_font_bytes) {
    throw Error(fmt::format("{}: a font may have at most {} bytes", name, max_font_bytes));
  }
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
  const Freed<FT_LibraryRec_, FT_Done_FreeType> owner(library);  // Of the face too.
  FT_Face face = nullptr;
  FT_ULong length = 0;
  const std::string_view tag = bytes.substr(0, 4);
  const bool known = packed || tag == std::string_view("\0\1\0\0", 4) || tag == "OTTO" ||
                     tag == "true" || tag == "ttcf";
  if (!known ||
      FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                         static_cast<FT_Long>(bytes.size()), 0, &face) != 0 ||
      FT_Load_Sfnt_Table(face, 0, 0, nullptr, &length) != 0 || !FT_IS_SCALABLE(face)) {
    throw Error(fmt::format("{}: not a TTF, OTF or WOFF font with outlines, or damaged", name));
  }
  std::string plain(length, '\0');
  FT_Load_Sfnt_Table(face, 0, 0, reinterpret_cast<FT_Byte*>(plain.data()), &length);
  return plain;
}

Font add_to_fontconfig(std::string_view bytes, std::string_view name, LoadedFont& loaded) {
  const FontCopy copy = copy_font_to_file(bytes);
  const FcFontSet* set = FcConfigGetFonts(nullptr, FcSetApplication);
  const int first = set != nullptr ? set->nfont : 0;
  if (!copy.file.empty()) FcConfigAppFontAddFile(nullptr, to_fontconfig(copy.file));
  set = FcConfigGetFonts(nullptr, FcSetApplication);
  if (set == nullptr || set->nfont == first) {
    throw Error(fmt::format("{}: the font cannot be added", name));
  }
  loaded.bytes = FontRegistry::get().copies.emplace_back(copy).bytes;
  for (FcPattern* const pattern : std::span(set->fonts, set->nfont).subspan(first)) {
    // Of two fonts in one family, Fontconfig takes one that covers the language, and then the later
    // version. Sorting reads only a font's first set of languages, so it must have just one.
    FcLangSet* covered = nullptr;
    FcPatternGetLangSet(pattern, FC_LANG, 0, &covered);
    const Freed<FcLangSet, FcLangSetDestroy> languages(covered != nullptr ? FcLangSetCopy(covered)
                                                                          : FcLangSetCreate());
    FcLangSetAdd(languages.get(), to_fontconfig("en"));
    FcPatternDel(pattern, FC_LANG);
    FcPatternAddLangSet(pattern, FC_LANG, languages.get());
    FcPatternDel(pattern, FC_FONTVERSION);
    FcPatternAddInteger(pattern, FC_FONTVERSION, 0x7FFF0000 + first);
    FcChar8* family = nullptr;
    for (int i = 0; FcPatternGetString(pattern, FC_FAMILY, i, &family) == FcResultMatch; ++i) {
      loaded.families.emplace_back(reinterpret_cast<const char*>(family));
    }
  }
  int weight = FC_WEIGHT_REGULAR;
  int slant = FC_SLANT_ROMAN;
  FcPatternGetInteger(set->fonts[first], FC_WEIGHT, 0, &weight);
  FcPatternGetInteger(set->fonts[first], FC_SLANT, 0, &slant);
  return {.family = loaded.families.empty() ? "" : loaded.families.front(),
          .weight = FcWeightToOpenType(weight),
          .italic = slant != FC_SLANT_ROMAN};
}

Font register_font(std::string_view file_bytes, std::string_view name,
                   const std::filesystem::path& file) {
  const std::string bytes = unpack_font(file_bytes, name);
  const std::lock_guard lock(Typesetter::get().mutex);
  FontRegistry& registry = FontRegistry::get();
  for (std::size_t i = 0; i < registry.fonts.size(); ++i) {
    if (registry.fonts[i].bytes != bytes) continue;
    if (!file.empty()) registry.fonts[i].file = file;
    return registry.described[i];
  }
  LoadedFont loaded{.file = file};
  registry.described.push_back(add_to_fontconfig(bytes, name, loaded));
  registry.fonts.push_back(std::move(loaded));
  registry.has_fonts = true;
  registry.checked.clear();
  pango_fc_font_map_config_changed(
      PANGO_FC_FONT_MAP(pango_context_get_font_map(Typesetter::get().context)));
  return registry.described.back();
}

}  // namespace

Typesetter& Typesetter::get() {
  static auto* const instance = new Typesetter;  // Never destroyed: threads may outlive main.
  return *instance;
}

Typesetter::Typesetter() {
  find_fonts();
  context = pango_font_map_create_context(pango_ft2_font_map_new());
  pango_context_set_round_glyph_positions(context, FALSE);
  pango_context_set_language(context, pango_language_from_string("en"));  // Not the locale's.
}

std::vector<std::string> split_at_commas(std::string_view list) {
  std::vector<std::string> items;
  for (std::size_t at = 0; (at = list.find_first_not_of(", ", at)) != std::string_view::npos;) {
    const std::string_view item = list.substr(at, list.find(',', at) - at);
    items.emplace_back(item.substr(0, item.find_last_not_of(' ') + 1));
    at += item.size();
  }
  return items;
}

void warn_if_missing(const std::string& families) {
  std::string missing;
  {
    const std::lock_guard lock(Typesetter::get().mutex);
    FontRegistry& registry = FontRegistry::get();
    if (registry.checked.size() == most_remembered) registry.checked.clear();
    if (!registry.checked.insert(families).second) return;
    std::vector<std::string> names = split_at_commas(families);
    names.erase(std::ranges::find_if(names, is_generic), names.end());
    if (names.empty() || std::ranges::any_of(names, has_family) ||
        registry.warned.size() == most_remembered ||
        !registry.warned.insert(names.front()).second) {
      return;
    }
    missing = names.front();
  }
  warn(fmt::format("the font family \"{}\" is missing, so another stands in; load_font adds one",
                   missing));
}

void FontShortfalls::check(hb_font_t* font, const Font& wanted, std::string_view features) {
  hb_face_t* const face = hb_font_get_face(font);
  const auto note = [&](std::string_view shortfall) {
    std::array<char, 64> family{};
    auto length = static_cast<unsigned>(family.size());
    hb_ot_name_get_utf8(face, HB_OT_NAME_ID_FONT_FAMILY, nullptr, &length, family.data());
    std::string message = fmt::format("the font \"{}\" {}", family.data(), shortfall);
    if (std::ranges::count(messages_, message) == 0) messages_.push_back(std::move(message));
  };
  if (hb_ot_color_has_layers(face) != 0 || hb_ot_color_has_png(face) != 0 ||
      hb_ot_color_has_svg(face) != 0)
    note("has colours, which are not supported");
  if (wanted.weight >= 600 && hb_style_get_value(font, HB_STYLE_TAG_WEIGHT) < 550)
    note("has no bold, and none is imitated");
  if (features.find("smcp=1") == std::string_view::npos) return;
  std::vector<hb_tag_t> tags(
      hb_ot_layout_table_get_feature_tags(face, HB_OT_TAG_GSUB, 0, nullptr, nullptr));
  auto count = static_cast<unsigned>(tags.size());
  hb_ot_layout_table_get_feature_tags(face, HB_OT_TAG_GSUB, 0, &count, tags.data());
  if (std::ranges::count(tags, hb_tag_from_string("smcp", -1)) == 0)
    note("has no small capitals, and none are imitated");
}

void FontShortfalls::warn() const {
  for (const std::string& message : messages_) {
    std::unique_lock lock(Typesetter::get().mutex);
    std::set<std::string>& warned = FontRegistry::get().warned;
    if (warned.size() == most_remembered || !warned.insert(message).second) continue;
    lock.unlock();
    gnomon::warn(message);
  }
}

Typeface::Typeface(std::string_view bytes, std::string_view name) {
  const std::string plain = unpack_font(bytes, name);
  size_ = plain.size();
  const Freed<hb_blob_t, hb_blob_destroy> blob(
      hb_blob_create(plain.data(), plain.size(), HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr));
  const Freed<hb_face_t, hb_face_destroy> face(hb_face_create(blob.get(), 0));
  font_.reset(hb_font_create(face.get()), hb_font_destroy);
  hb_font_make_immutable(font_.get());
}

bool Typeface::italic() const {
  return hb_style_get_value(font(), HB_STYLE_TAG_ITALIC) != 0 ||
         hb_style_get_value(font(), HB_STYLE_TAG_SLANT_ANGLE) != 0;
}

bool LoadedFont::is_named_in(std::string_view list) const {
  return std::ranges::find_first_of(families, split_at_commas(list), same_family) != families.end();
}

std::vector<LoadedFont> loaded_fonts() {
  if (!FontRegistry::get().has_fonts) return {};
  const std::lock_guard lock(Typesetter::get().mutex);
  return FontRegistry::get().fonts;
}

}  // namespace detail

Font load_font(const std::filesystem::path& path) {
  const auto bytes = detail::LazyBytes::of_file(path).part(0, detail::max_font_bytes + 1);
  return detail::register_font(bytes.read(), path.string(), std::filesystem::absolute(path));
}

Font parse_font(std::string_view bytes, std::string_view name) {
  return detail::register_font(bytes, name, {});
}

}  // namespace gnomon
