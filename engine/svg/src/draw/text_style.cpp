#include "draw/text_style.hpp"

namespace gnomon::svg {
namespace {

/// Longer lists only slow Fontconfig down.
constexpr std::size_t most_families = 16;
constexpr std::size_t longest_list = 1024;

std::string_view start_of(const Value& value) {
  return std::string_view(value.text).substr(0, longest_list);
}

/// Adds the faces of `family` that the file brings, the nearest to the font first.
void add_typefaces(const Tree& tree, const std::string& family, detail::TextRun& run) {
  std::vector<const FontFace*> faces;
  for (const FontFace& face : tree.fonts) {
    if (same_word(face.family, family)) faces.push_back(&face);
  }
  std::ranges::stable_sort(faces, {}, [&](const FontFace* face) {
    const auto weight = static_cast<float>(run.font.weight);
    return std::pair(face->italic != run.font.italic,
                     std::max({face->weights.x - weight, weight - face->weights.y, 0.0F}));
  });
  faces.resize(std::min(faces.size(), most_families));
  for (const FontFace* face : faces) run.typefaces.push_back(face->typeface);
}

std::string features_of(const Frame& frame, NodeId id, bool spaced) {
  std::string features;
  const auto has = [&](Attr attr, std::string_view word) {
    return start_of(frame.get(id, attr)).find(word) != std::string_view::npos;
  };
  if (frame.get(id, "font-kerning"_attr).is("none")) features += "kern=0,";
  if (spaced || has("font-variant-ligatures"_attr, "no")) {
    if (spaced || !has("font-variant-ligatures"_attr, "normal")) features += "liga=0,clig=0,";
  }
  if (has("font-variant"_attr, "small-caps")) features += "smcp=1,";
  if (has("font-variant"_attr, "tabular") || has("font-variant-numeric"_attr, "tabular")) {
    features += "tnum=1,";
  }
  for (const std::string_view setting :
       split_outside(start_of(frame.get(id, "font-feature-settings"_attr)), ",")) {
    const Words words = words_of(setting);
    const std::string tag = unquoted(words[0]);
    if (tag.size() == 4) features += tag + (is_one_of(words.back(), "0 off") ? "=0," : "=1,");
  }
  if (!features.empty()) features.pop_back();
  return features;
}

/// In ems above the alphabetic baseline, where browsers put it for a font without a table of them.
float baseline_height(const Value& name, const detail::FontMetrics& metrics, float size) {
  if (name.is("middle")) return metrics.x_height / 2;
  if (name.is("central")) {
    // Browsers round both to whole pixels. Units in which letters are tiny are not pixels.
    const float steps = size >= 12 ? size : 1024;
    return (std::round(metrics.ascent * steps) + std::round(metrics.descent * steps)) / (2 * steps);
  }
  if (name.is("hanging")) return metrics.ascent * 0.8F;
  if (name.is("mathematical")) return metrics.ascent / 2;
  if (is_one_of(name.text, "text-before-edge before-edge text-top")) return metrics.ascent;
  return is_one_of(name.text, "text-after-edge after-edge text-bottom ideographic")
             ? metrics.descent
             : 0;
}

}  // namespace

TextStyle text_style_of(const Frame& frame, NodeId characters, bool vertical) {
  const NodeId id = frame.node(characters).parent;
  TextStyle style;
  Font& font = style.run.font;
  font.size = std::fmax(frame.number(id, "font-size"_attr), 0.0F);
  font.weight =
      static_cast<int>(std::fmin(std::fmax(frame.number(id, "font-weight"_attr), 1.0F), 1000.0F));
  const std::string_view slant = frame.get(id, "font-style"_attr).text;
  font.italic = same_word(slant, "italic") || slant.starts_with("oblique");
  const Value& stretch = frame.get(id, "font-stretch"_attr);
  constexpr std::array widths{0.5F, 0.625F, 0.75F, 0.875F, 1.0F, 1.125F, 1.25F, 1.5F, 2.0F};
  style.run.stretch =
      stretch.kind == Value::Kind::keyword ? widths[stretch.choice] : stretch.number();
  Words families = split_outside(start_of(frame.get(id, "font-family"_attr)), ",");
  families.resize(std::min(families.size(), most_families));
  font.family.clear();
  for (const std::string_view quoted : families) {
    const std::string family = unquoted(quoted);
    add_typefaces(frame.tree(), family, style.run);
    font.family += (font.family.empty() ? "" : ",") + family;
  }
  style.letter_spacing = frame.get(id, "letter-spacing"_attr).length().of(font.size);
  style.word_spacing = frame.get(id, "word-spacing"_attr).length().of(font.size);
  style.run.features = features_of(frame, id, style.letter_spacing != 0);
  style.metrics = detail::metrics_of(style.run);

  const Value* baseline = &frame.get(id, "alignment-baseline"_attr);
  if (baseline->is("auto") || baseline->is("baseline"))
    baseline = &frame.get(id, "dominant-baseline"_attr);
  const Value central{.text = "central"};
  style.baseline = baseline_height(vertical && baseline->is("auto") ? central : *baseline,
                                   style.metrics, font.size) *
                   font.size;
  for (NodeId span = id; frame.node(span).tag != "text"_tag; span = frame.node(span).parent) {
    const Value& shift = frame.get(span, "baseline-shift"_attr);
    const float size = frame.number(span, "font-size"_attr);
    if (shift.is("sub")) style.baseline -= style.metrics.subscript * size;
    if (shift.is("super")) style.baseline -= style.metrics.superscript * size;
    style.baseline -= shift.length().of(size);
  }
  return style;
}

}  // namespace gnomon::svg
