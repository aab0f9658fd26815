#include <charconv>

#include <fmt/core.h>

#include "model/quote.hpp"
#include "parse/parser.hpp"

namespace gnomon::lottie {
namespace {

enum class LayerType { precomp, solid, image, null, shape, text, audio, camera = 13, data = 15 };
enum class EffectType { custom = 5, tint = 20, fill, tritone = 23, shadow = 25, blur = 29 };

/// "#rgb" or "#rrggbb"; what follows is ignored.
Vec3 read_hex_color(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  const std::size_t digits = text.size() < 6 ? 1 : 2;
  Vec3 color{0};
  for (std::size_t i = 0; i < 3 && (i + 1) * digits <= text.size(); ++i) {
    unsigned value = 0;
    std::from_chars(&text[i * digits], &text[i * digits] + digits, value, 16);
    color[static_cast<int>(i)] = static_cast<float>(value) / (digits == 1 ? 15.0F : 255.0F);
  }
  return color;
}

/// Sliders and the like draw nothing. They are there for expressions.
bool is_expression_control(std::string_view match_name) {
  return match_name.empty() || match_name.ends_with(" Control") ||
         match_name.starts_with("Pseudo/") || match_name.starts_with("PSEUDO/");
}

/// Throws if following `link` from any layer goes in a circle, or on for too long.
void check_chains(Json list, const std::vector<Layer>& layers, int Layer::*link,
                  std::string_view what, std::uint64_t limit) {
  for (std::size_t first = 0; first < layers.size(); ++first) {
    std::uint64_t length = 0;
    for (int next = layers[first].*link; next != Layer::none; next = layers[next].*link) {
      if (++length > layers.size() || std::cmp_equal(next, first)) {
        list.at(first).fail(fmt::format("its {} form a cycle", what));
      }
      if (length > limit) {
        list.at(first).fail(fmt::format("its {} form a cycle, or a chain {}", what,
                                        detail::over_limit(limit, "layers", "nesting")));
      }
    }
  }
}

}  // namespace

std::vector<Layer> Parser::parse_layers(Json list) {
  const Nested nested(*this, list);
  count_nodes(list, list.size());
  std::vector<Layer> layers;
  layers.reserve(list.size());
  for (const Json json : list) layers.push_back(parse_layer(json));
  link_layers(list, layers);
  return layers;
}

void Parser::link_layers(Json list, std::vector<Layer>& layers) {
  std::map<double, int> by_number;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    if (const auto number = list.at(i)["ind"].number()) by_number.try_emplace(*number, i);
  }
  const auto find = [&](Json reference) {
    const auto found = reference.number() ? by_number.find(reference.number(0)) : by_number.end();
    return found == by_number.end() ? Layer::none : found->second;
  };
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const Json json = list.at(i);
    Layer& layer = layers[i];
    layer.parent = find(json["parent"]);
    if (json["tt"].integer(0) < 1 || json["tt"].integer(0) > 4) continue;
    layer.matte_mode = choice(json["tt"], MaskMode::alpha, MaskMode::inverted_luminance);
    layer.matte = json["tp"] ? find(json["tp"]) : static_cast<int>(i) - 1;
    if (layer.matte == Layer::none) note_unsupported("mattes whose layer is missing");
  }
  check_chains(list, layers, &Layer::parent, "parents", composition_.limits.nesting);
  check_chains(list, layers, &Layer::matte, "mattes", composition_.limits.nesting);
  for (std::size_t i = 0; i < layers.size(); ++i) {
    for (int up = static_cast<int>(i); up != Layer::none; up = layers[up].parent) {
      layers[i].has_depth = layers[i].has_depth || layers[up].transform.tilt;
    }
  }
}

Layer Parser::parse_layer(Json json) {
  if (!json.is_object()) json.fail("a layer must be an object");
  Layer layer{.name = json["nm"].id(),
              .in_point = json["ip"].number(-HUGE_VAL),
              .out_point = json["op"].number(HUGE_VAL),
              .shown = !json["hd"].flag() && !json["td"].flag(),
              .transform = parse_transform(json["ks"], json["ddd"].flag()),
              .auto_orient = json["ao"].flag(),
              .blend = parse_blend_mode(json["bm"])};
  parse_content(json, layer);
  count_nodes(json, json["masksProperties"].size() + json["ef"].size() + json["sy"].size());
  for (const Json mask : json["masksProperties"]) layer.masks.push_back(parse_mask(mask));
  for (const Json effect : json["ef"]) parse_effect(effect, layer.effects);
  for (const Json style : json["sy"]) parse_layer_style(style, layer.effects);
  if (json["mb"].flag()) note_unsupported("motion blur");
  return layer;
}

void Parser::parse_content(Json json, Layer& layer) {
  switch (const auto type = static_cast<LayerType>(json["ty"].integer(3))) {
    case LayerType::shape: layer.content = parse_group(json["shapes"]); break;
    case LayerType::text: layer.content = parse_text(json["t"]); break;
    case LayerType::solid: {
      const Vec2 size{json["sw"].number(0), json["sh"].number(0)};
      layer.content = Solid{Path().add_rect(Rect::from_corners({0, 0}, size)),
                            {read_hex_color(json["sc"].text())}};
      break;
    }
    case LayerType::image:
      if (Asset* const asset = find_asset(json)) {
        if (!std::exchange(asset->image_was_read, true)) asset->image = parse_image(asset->json);
        if (asset->image) layer.content = *asset->image;
      }
      break;
    case LayerType::precomp:
      if (Asset* const asset = find_asset(json)) {
        const double stretch = json["sr"].number(1);
        Precomp precomp{.layers = parse_precomp_layers(json, *asset),
                        .start = json["st"].number(0),
                        .stretch = stretch != 0 ? stretch : 1};
        if (json["w"] && json["h"]) precomp.clip = Vec2(json["w"].number(0), json["h"].number(0));
        if (json["tm"]) precomp.remapped_time = parse_number(json["tm"]);
        layer.content = std::move(precomp);
      }
      break;
    case LayerType::null:
    case LayerType::data: break;
    case LayerType::audio: note_unsupported("audio layers"); break;
    case LayerType::camera: note_unsupported("camera layers"); break;
    default: note_unsupported(fmt::format("layer type {}", static_cast<int>(type)));
  }
}

Mask Parser::parse_mask(Json json) {
  constexpr std::string_view modes = "nasildf";
  const std::string_view letter = json["mode"].text();
  const std::size_t mode = letter.empty() ? 1 : modes.find(letter.front());
  return {.mode = mode < modes.size() ? static_cast<Mask::Mode>(mode) : Mask::Mode::add,
          .inverted = json["inv"].flag(),
          .outline = parse_outline(json["pt"], json["cl"]),
          .opacity = parse_percent(json["o"], 1),
          .expansion = parse_number(json["x"]),
          .feather = parse_vector(json["f"])};
}

void Parser::parse_effect(Json json, std::vector<Effect>& effects) {
  if (json["en"] && !json["en"].flag()) return;
  const auto value = [&](std::size_t index) { return json["ef"].at(index)["v"]; };
  const auto add = [&](auto content) { effects.push_back({json["nm"].id(), std::move(content)}); };
  const std::string_view match_name = json["mn"].text();
  switch (const auto type = static_cast<EffectType>(json["ty"].integer(5))) {
    case EffectType::shadow:
      return add(ShadowEffect{parse_color(value(0)), parse_number(value(1), 1, 1.0F / 255),
                              parse_number(value(2)), parse_number(value(3)),
                              parse_number(value(4)), parse_number(value(5))});
    case EffectType::blur:
      return add(BlurEffect{parse_number(value(0)), parse_number(value(1), 1)});
    case EffectType::fill: return add(FillEffect{parse_color(value(2)), parse_number(value(6), 1)});
    case EffectType::tint:
      return add(ToneEffect{parse_color(value(0)), std::nullopt, parse_color(value(1)),
                            parse_percent(value(2), 1)});
    case EffectType::tritone: {
      ToneEffect tones{parse_color(value(2)), parse_color(value(1)), parse_color(value(0)),
                       parse_percent(value(3))};
      tones.amount.for_each_value([](float& original) { original = 1 - original; });
      return add(std::move(tones));
    }
    default:
      if (type == EffectType::custom && is_expression_control(match_name)) return;
      note_unsupported("effect " + in_quotes(match_name.empty() ? json["nm"].text() : match_name));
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
  shadow.angle.for_each_value([](float& angle) { angle = 270 - angle; });
  if (largest(parse_number(json["ch"])) > 0 || largest(parse_number(json["no"])) > 0) {
    note_unsupported("a drop shadow's spread and noise");
  }
  effects.push_back({json["nm"].id(), std::move(shadow)});
}

}  // namespace gnomon::lottie
