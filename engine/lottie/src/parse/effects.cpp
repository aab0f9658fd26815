#include <fmt/format.h>

#include "model/quote.hpp"
#include "parse/parser.hpp"

namespace gnomon::lottie {
namespace {

enum class EffectType {
  custom = 5,
  tint = 20,
  fill,
  stroke,
  tritone,
  shadow = 25,
  set_matte = 28,
  blur,
  transform = 35,
};

/// Sliders and the like draw nothing. They are there for expressions. Minifiers drop the match
/// name; a control then shows in that it has one parameter.
bool is_expression_control(Json effect) {
  const std::string_view match_name = effect["mn"].text();
  if (match_name.empty()) return effect["ef"].size() < 2;
  return match_name.ends_with(" Control") || match_name.starts_with("Pseudo/") ||
         match_name.starts_with("PSEUDO/");
}

bool is_enabled(Json effect) { return !effect["en"] || effect["en"].flag(); }

}  // namespace

void Parser::parse_effect(Json json, std::vector<Effect>& effects) {
  if (!is_enabled(json)) return;
  const auto value = [&](std::size_t index) { return json["ef"].at(index)["v"]; };
  const auto is_set = [&](std::size_t index) { return largest(parse_number(value(index))) > 0; };
  const auto add = [&](auto content) { effects.push_back({json["nm"].id(), std::move(content)}); };
  switch (const auto type = static_cast<EffectType>(json["ty"].integer(5))) {
    case EffectType::shadow:
      return add(ShadowEffect{parse_color(value(0)), parse_number(value(1), 1, 1.0F / 255),
                              parse_number(value(2)), parse_number(value(3)),
                              parse_number(value(4)), parse_number(value(5))});
    case EffectType::blur:
      // Other layers have nothing at their edges to repeat.
      if (layer_["ty"].integer(3) < 3 && is_set(2))
        note_unsupported("a blur's repeated edge pixels");
      return add(BlurEffect{parse_number(value(0)), parse_number(value(1), 1)});
    case EffectType::fill:
      if (is_set(0) || is_set(1) || is_set(3)) {
        note_unsupported("a fill effect's masks and inversion (the whole layer is filled)");
      }
      return add(FillEffect{parse_color(value(2)), parse_number(value(6), 1)});
    case EffectType::tint:
      return add(ToneEffect{parse_color(value(0)), std::nullopt, parse_color(value(1)),
                            parse_percent(value(2), 1)});
    case EffectType::tritone: {
      ToneEffect tones{parse_color(value(2)), parse_color(value(1)), parse_color(value(0)),
                       parse_percent(value(3))};
      subtract_from(1, tones.amount);  // The file says how much of the original remains.
      return add(std::move(tones));
    }
    case EffectType::stroke:
      if (parse_number(value(9)).constant > 0.5F * 100)
        note_unsupported("a stroke effect's spacing");
      return add(StrokeEffect{
          .mask = is_set(1) ? std::nullopt : std::optional(parse_number(value(0)).constant),
          .sequential = is_set(2),
          .color = parse_color(value(3)),
          .width = parse_number(value(4), 4, 2),
          .opacity = parse_number(value(6), 1),
          .trim = {parse_percent(value(7)), parse_percent(value(8), 1)},
          .mode = choice(value(10)["k"].first(), StrokeEffect::Mode::over,
                         StrokeEffect::Mode::reveal)});
    case EffectType::transform:
      return add(TransformEffect{
          parse_vector(value(0)), parse_vector(value(1)), parse_number(value(2), 1),
          parse_percent(value(3), 1), parse_percent(value(4), 1), parse_number(value(5)),
          parse_number(value(6)), parse_number(value(7)), parse_percent(value(8), 1)});
    case EffectType::set_matte: return;  // `link_layers` makes it a matte.
    default:
      if (type == EffectType::custom && is_expression_control(json)) return;
      note_unsupported("effect " + in_quotes(json[json["mn"].text().empty() ? "nm" : "mn"].text()));
  }
}

void Parser::link_matte_effects(Json json, int index, std::vector<Layer>& layers,
                                const std::map<double, int>& by_number) {
  constexpr int alpha_channel = 4;
  constexpr int luminance_channel = 5;
  Layer& layer = layers[index];
  for (const Json effect : json["ef"]) {
    if (effect["ty"].integer(0) != static_cast<int>(EffectType::set_matte) || !is_enabled(effect))
      continue;
    const auto value = [&](std::size_t i) { return effect["ef"].at(i)["v"]["k"].first(); };
    const auto source = by_number.find(value(0).number(-1));
    const int channel = value(1).integer(alpha_channel);
    if (source != by_number.end() && source->second == index && channel == alpha_channel) continue;
    if (source == by_number.end() || source->second == index || layer.matte != Layer::none ||
        layers[source->second].matte != Layer::none ||
        (channel != alpha_channel && channel != luminance_channel)) {
      note_unsupported("a Set Matte effect beside another matte, by colour, or without its layer");
      continue;
    }
    layer.matte = source->second;
    layer.matte_mode =
        static_cast<MaskMode>((channel == luminance_channel ? 2 : 0) + (value(2).flag() ? 1 : 0));
  }
}

void Parser::parse_layer_style(Json json, std::vector<Effect>& effects) {
  constexpr std::array names{"stroke",     "drop shadow",    "inner shadow",
                             "outer glow", "inner glow",     "bevel and emboss",
                             "satin",      "colour overlay", "gradient overlay"};
  const std::size_t type = json["ty"].integer(-1);
  if (type != 1) {
    note_unsupported(fmt::format("layer style: {}", type < names.size() ? names[type] : "unknown"));
    return;
  }
  ShadowEffect shadow{parse_color(json["c"]), parse_percent(json["o"], 1), parse_number(json["a"]),
                      parse_number(json["d"]), parse_number(json["s"])};
  // A style's angle says where the light comes from, anticlockwise from the right.
  subtract_from(270, shadow.angle);
  if (largest(parse_number(json["ch"])) > 0 || largest(parse_number(json["no"])) > 0) {
    note_unsupported("a drop shadow's spread and noise");
  }
  effects.push_back({json["nm"].id(), std::move(shadow)});
}

}  // namespace gnomon::lottie
