#include <fmt/format.h>

#include "gnomon/svg/internal/css_color.hpp"

#include "model/quote.hpp"
#include "parse/parser.hpp"

namespace gnomon::lottie {
namespace {

enum class LayerType { precomp, solid, image, null, shape, text, audio, camera = 13, data = 15 };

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

LayerList Parser::parse_layers(Json list) {
  const Nested nested(*this, list);
  count_nodes(list, list.size());
  Changes outer = std::exchange(changes_, {});
  LayerList result;
  result.layers.reserve(list.size());
  for (const Json json : list) {
    Layer& layer = result.layers.emplace_back(parse_layer(json));
    layer.expanded_index = result.expanded_count++;
    if (const auto* precomp = std::get_if<Precomp>(&layer.content)) {
      result.expanded_count += precomp->list->expanded_count;
    }
    note_changes(layer);
    result.changes.add(std::exchange(changes_, {}));
  }
  result.changes.sort();
  changes_ = std::move(outer);
  link_layers(list, result.layers);
  return result;
}

/// Adds what is not in the keyframes of the layer's properties.
void Parser::note_changes(const Layer& layer) {
  changes_.add(layer.in_point, layer.in_point);
  changes_.add(layer.out_point, layer.out_point);
  if (layer.auto_orient) changes_.add_always();  // Its heading looks at times around the present.
  const auto* const precomp = std::get_if<Precomp>(&layer.content);
  if (precomp == nullptr || precomp->remapped_time) return;
  changes_.add(precomp->list->changes, precomp->start, precomp->stretch, layer.in_point,
               layer.out_point);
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
  for (std::size_t i = 0; i < layers.size(); ++i) {
    link_matte_effects(list.at(i), static_cast<int>(i), layers, by_number);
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
  const Json outer = std::exchange(layer_, json);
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
  if (json["ct"].flag() && json["ty"].integer(3) == 0) {
    note_unsupported("collapsed transformations (the precomp is drawn flat, and clipped)");
  }
  layer_ = outer;
  return layer;
}

void Parser::parse_content(Json json, Layer& layer) {
  switch (const auto type = static_cast<LayerType>(json["ty"].integer(3))) {
    case LayerType::shape: {
      const Changes of_transform = std::exchange(changes_, {});
      layer.content = parse_group(json["shapes"]);
      changes_.sort();
      layer.shape_changes = changes_;
      changes_.add(of_transform);
      break;
    }
    case LayerType::text: layer.content = parse_text(json["t"]); break;
    case LayerType::solid: {
      const Vec2 size{json["sw"].number(0), json["sh"].number(0)};
      const std::string_view name = json["sc"].text();
      std::optional<Rgba8> color = detail::parse_css_color(name);
      if (!color) color = detail::parse_css_color(fmt::format("#{:.8}", name));
      if (!color && !name.empty())
        note_unsupported("the colour " + in_quotes(name) + " of a solid (it is black)");
      const auto [r, g, b, a] = color.value_or(Rgba8{0, 0, 0, 255});
      layer.content = Solid{Path().add_rect(Rect::from_corners({0, 0}, size)),
                            {Vec3(r, g, b) / 255.0F},
                            static_cast<float>(a) / 255};
      break;
    }
    case LayerType::image:
      if (Asset* const asset = find_asset(json)) {
        if (asset->image == nullptr) asset->image = &parse_image_asset(asset->json);
        layer.content = asset->image;
      }
      break;
    case LayerType::precomp:
      if (Asset* const asset = find_asset(json)) {
        const double stretch = json["sr"].number(1);
        Precomp precomp{.list = parse_precomp_layers(json, *asset),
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

}  // namespace gnomon::lottie
