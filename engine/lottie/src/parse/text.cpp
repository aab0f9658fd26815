#include <algorithm>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

#include "geometry/text_layout.hpp"
#include "model/quote.hpp"
#include "parse/properties.hpp"

namespace gnomon::lottie {
namespace {

/// `style` is free text, such as "Semi Bold Italic".
detail::TextRun system_font_for(std::string_view family, std::string_view style) {
  std::string words;
  for (const char c : style) {
    if (c != ' ' && c != '-') words += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  const auto says = [&](std::string_view word) { return words.find(word) != std::string::npos; };
  Font font{.family = fmt::format("{},sans-serif", family.substr(0, 256)),
            .size = glyph_em,
            .italic = says("italic") || says("oblique")};
  constexpr std::pair<std::string_view, int> weights[] = {
      {"thin", 100},     {"light", 300},    {"extralight", 200}, {"medium", 500}, {"bold", 700},
      {"semibold", 600}, {"demibold", 600}, {"extrabold", 800},  {"heavy", 900},  {"black", 900}};
  for (const auto& [word, weight] : weights) {
    if (says(word)) font.weight = weight;
  }
  return {.font = font};
}

}  // namespace

/// A font that the animation brings serves no other text.
void Parser::read_font_file(Json font, Typeface& typeface) {
  const std::string_view file = font["fPath"].text();
  if (file.empty()) return;
  const std::string label = "font " + in_quotes(font["fName"].id());
  std::string fault = label + ", which is not in the animation's folder or archive";
  if (const std::optional<std::string> bytes = package_.read_asset("", file)) {
    std::optional<detail::Typeface> face;
    try {
      face.emplace(*bytes, label);
    } catch (const Error& error) {
      fault = error.what();
    }
    if (face) {
      package_.count_unpacked(face->size() -
                              std::min(face->size(), bytes->size()));  // WOFF is compressed.
      return typeface.font.typefaces.push_back(*face);
    }
  }
  if (root_["chars"].size() == 0) note_unsupported(fault + " (the system's fonts are used)");
}

void Parser::parse_typefaces() {
  count_nodes(root_["fonts"], root_["fonts"]["list"].size());
  count_nodes(root_["chars"], root_["chars"].size());
  // Fonts that differ only in name share their glyphs.
  std::map<std::pair<std::string_view, std::string_view>, std::shared_ptr<Typeface>> by_style;
  for (const Json font : root_["fonts"]["list"]) {
    std::shared_ptr<Typeface>& typeface = by_style[{font["fFamily"].text(), font["fStyle"].text()}];
    if (!typeface || root_["chars"].size() == 0) {
      typeface = std::make_shared<Typeface>(
          Typeface{system_font_for(font["fFamily"].text(), font["fStyle"].text()),
                   static_cast<float>(font["ascent"].number(75))});
      read_font_file(font, *typeface);
      (composition_.font_families += font["fFamily"].text().substr(0, 256)) += ',';
    }
    typefaces_.try_emplace(font["fName"].id(), typeface);
  }
  for (const Json character : root_["chars"]) {
    has_glyphs_ = true;
    if (glyphs_are_obsolete_) return note_unsupported("glyphs from Bodymovin before version 4.8");
    const auto found = by_style.find({character["fFamily"].text(), character["style"].text()});
    if (found == by_style.end()) continue;
    if (character["t"].integer(0) == 1) note_unsupported("precomps as glyphs");
    auto glyph = std::make_shared<Glyph>();
    glyph->advance = static_cast<float>(character["w"].number(0));
    add_glyph_outlines(character["data"]["shapes"], glyph->path);
    found->second->most_verbs = std::max(found->second->most_verbs, glyph->path.verbs().size());
    found->second->glyphs.try_emplace(character["ch"].id(), std::move(glyph));
  }
}

void Parser::add_glyph_outlines(Json items, Path& path) {
  const Nested nested(*this, items);
  for (const Json item : items) {
    if (item["ty"].text() == "gr") add_glyph_outlines(item["it"], path);
    if (item["ty"].text() == "sh") path.add_path(parse_outline(item["ks"], item["closed"]).fixed);
  }
}

TextContent Parser::parse_text(Json json) {
  TextContent text{.group_alignment = parse_vector(json["m"]["a"], 0, 0.01F)};
  const int grouping = json["m"]["g"].integer(1);
  if (grouping == 2) text.grouping = TextUnit::word;
  if (grouping == 3) text.grouping = TextUnit::line;

  text.documents = parse_text_documents(json["d"], text.grouping);
  if (fold(text.documents) != nullptr) changes_.add_always();

  count_nodes(json, json["a"].size());
  for (const Json animator : json["a"]) text.animators.push_back(parse_text_animator(animator));
  if (const Json path = json["p"]; path["m"].integer(-1) >= 0) {
    text.path = TextPath{static_cast<std::size_t>(path["m"].integer(0)),
                         parse_number(path["f"]),
                         parse_number(path["l"]),
                         parse_number(path["r"]),
                         parse_number(path["p"], 1),
                         parse_number(path["a"])};
  }
  return text;
}

Animated<TextDocument> Parser::parse_text_documents(Json property, TextUnit grouping) {
  // A theme may give only some fields.
  const Json own = in_slot(property);
  return parse_bound(property, [&](Json source) {
    const Json base = source.identity() == own.identity() ? own["none"] : own["k"].at(0)["s"];
    Animated<TextDocument> documents;
    // The oldest files have one document, and no keyframes.
    if (source["k"].size() < 2) {
      documents.constant = parse_text_document(
          source["k"].size() == 1 ? source["k"].at(0)["s"] : source, base, grouping);
      return documents;
    }
    double time = -HUGE_VAL;
    for (const Json key : source["k"]) {
      time = std::max(time, key["t"].number(0));
      if (!is_linking_) changes_.add(time, time);
      documents.keyframes.push_back(
          {time, parse_text_document(key["s"], base, grouping), {.hold = true}});
    }
    return documents;
  });
}

TextDocument Parser::parse_text_document(Json json, Json base, TextUnit grouping) {
  const auto field = [&](std::string_view key) { return json[key] ? json[key] : base[key]; };
  const std::string font_name = field("f").id();
  std::shared_ptr<Typeface>& typeface = typefaces_[font_name];
  if (!typeface) typeface = std::make_shared<Typeface>(Typeface{system_font_for(font_name, "")});

  const auto number = [&](std::string_view key) {
    return static_cast<float>(field(key).number(0));
  };
  const float size = number("s");
  TextDocument document{.source = field("t").id(),
                        .typeface = typeface,
                        .size = size,
                        .line_height = number("lh") != 0 ? number("lh") : size * 1.2F,
                        .tracking = number("tr") * size / 1000,
                        .baseline_shift = number("ls"),
                        .stroke_width = number("sw"),
                        .all_caps = field("ca").integer(0) == 1 && !has_glyphs_};
  if (field("ca").integer(0) == 2) note_unsupported("small capitals");
  const int justification = field("j").integer(0);
  if (justification == 1) document.align = TextAlign::right;
  if (justification == 2) document.align = TextAlign::center;
  if (justification > 2) note_unsupported("fully justified text (it is aligned left)");
  if (field("sz").is_array()) document.box_width = static_cast<float>(field("sz").at(0).number(0));
  if (field("ps").is_array()) {
    document.origin = {field("ps").at(0).number(0),
                       field("ps").at(1).number(0) + typeface->ascent * size / glyph_em};
  }
  if (field("fc").is_array()) document.fill = parse_color(field("fc")).constant;
  if (field("sc").is_array()) document.stroke = parse_color(field("sc")).constant;

  const std::string& text = document.source;
  count_nodes(json, text.size() + 1);
  try {
    document.text =
        lay_out_text(text, document, grouping,
                     has_glyphs_ ? MissingGlyphs::leave_out : MissingGlyphs::from_system);
  } catch (const Error& error) {
    json.fail(error.what());
  }
  const auto is_missing = [](const Letter& letter) {
    return letter.glyph->path.empty() && letter.glyph->advance == 0;
  };
  if (has_glyphs_ && !glyphs_are_obsolete_ &&
      std::ranges::any_of(document.text.letters, is_missing)) {
    note_unsupported("letters for which the font " + in_quotes(font_name) + " has no glyph");
  }
  return document;
}

TextAnimator Parser::parse_text_animator(Json json) {
  const Json range = json["s"].first();
  const Json style = json["a"];
  const bool by_expression = range["t"].integer(0) == 1 && range["x"];
  if (range["t"].integer(0) != 0 && !by_expression) note_unsupported("wiggly text selectors");
  if (json["s"].size() > 1) note_unsupported("several selectors in one text animator");
  if (style["bl"]) note_unsupported("text animators of blur");
  if (style["ls"]) note_unsupported("text animators of line spacing");
  const bool in_percent = range["r"].integer(1) != 2;
  TextAnimator animator{
      .selector = {.shape = choice(range["sh"], RangeSelector::Shape::square,
                                   RangeSelector::Shape::smooth),
                   .unit = choice(range["b"], TextUnit::character, TextUnit::line),
                   .in_percent = in_percent,
                   .shuffled = range["rn"].flag(),
                   .start = parse_number(range["s"]),
                   .end = parse_number(range["e"], in_percent ? 100 : 1e6F),
                   .offset = parse_number(range["o"]),
                   .amount = parse_percent(by_expression ? range : range["a"], 1),
                   .ease_low = parse_percent(range["ne"]),
                   .ease_high = parse_percent(range["xe"]),
                   .smoothness = parse_percent(range["sm"], 1)},
      .anchor = parse_vector(style["a"]),
      .position = parse_vector(style["p"]),
      .scale = parse_vector(style["s"], 1, 0.01F),
      .rotation = parse_number(style["r"]),
      .rotation_x = parse_number(style["rx"]),
      .rotation_y = parse_number(style["ry"]),
      .skew = parse_number(style["sk"]),
      .skew_axis = parse_number(style["sa"]),
      .tracking = parse_number(style["t"]),
      .stroke_width = parse_number(style["sw"])};
  if (style["o"]) animator.opacity = parse_percent(style["o"], 1);
  animator.selector.by_expression =
      by_expression && animator.selector.amount.expression() != nullptr;
  // The keys of a fill start with "f", and those of a stroke with "s".
  const auto parse_paint = [&](const std::string& f) {
    TextPaintAnimator paint{std::nullopt, parse_number(style[f + "h"], 0, 1.0F / 360),
                            parse_percent(style[f + "s"]), parse_percent(style[f + "b"]),
                            parse_percent(style[f + "o"], 1)};
    if (style[f + "c"]) paint.color = parse_color(style[f + "c"]);
    return paint;
  };
  animator.fill = parse_paint("f");
  animator.stroke = parse_paint("s");
  return animator;
}

}  // namespace gnomon::lottie
