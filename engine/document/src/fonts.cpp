#include "fonts.hpp"

#include <fmt/format.h>

#include "gnomon/core/internal/base64.hpp"
#include "gnomon/vector/internal/fonts.hpp"

#include "asset_paths.hpp"
#include "field_reader.hpp"

namespace gnomon::document {
namespace {

/// Each stays, with an open file, until the program ends.
constexpr std::size_t most_fonts = 256;

void add_families(const Item& item, std::set<std::string>& lists) {
  const ItemContent content = detail::unbaked(item.content());
  if (const auto* text = std::get_if<Text>(&content)) lists.insert(text->font.family);
  if (const auto* field = std::get_if<TextField>(&content)) lists.insert(field->font.family);
  if (const auto* svg = std::get_if<Svg>(&content)) lists.insert(detail::font_families_of(*svg));
  if (const auto* lottie = std::get_if<Lottie>(&content))
    lists.insert(detail::font_families_of(*lottie));
  for (const Item& child : item.children()) add_families(child, lists);
}

}  // namespace

JsonValue save_fonts(const Overlay& overlay, const SaveContext& context) {
  JsonValue::Array entries;
  for (const std::filesystem::path& file : context.loaded().missing_fonts) {
    add_member(entries.emplace_back(), "file", {context.relative(file)});
  }
  std::set<std::string> lists;
  add_families(overlay.root(), lists);
  for (const detail::LoadedFont& font : detail::loaded_fonts()) {
    if (std::ranges::none_of(lists,
                             [&](const std::string& list) { return font.is_named_in(list); }))
      continue;
    if (font.file.empty() || is_missing(font.file)) {
      add_member(entries.emplace_back(), "data", {detail::encode_base64(font.bytes)});
    } else {
      add_member(entries.emplace_back(), "file", {context.relative(font.file)});
    }
  }
  return entries.empty() ? JsonValue() : JsonValue{std::move(entries)};
}

void load_fonts(Json list, LoadContext& context) {
  if (list.size() > most_fonts) list.fail(fmt::format("may have at most {} fonts", most_fonts));
  for (const Json entry : list.items()) {
    FieldReader(context).check_members(entry, {"file", "data"});
    entry.blame([&] {
      if (!entry["file"]) {
        parse_font(embedded_bytes(entry["data"].text()), "its font");
      } else if (const auto path = context.resolve(entry["file"].text());
                 context.misses(path, entry)) {
        context.assets().missing_fonts.push_back(path);
      } else {
        context.charge_file(path);
        load_font(path);
      }
    });
  }
}

}  // namespace gnomon::document
