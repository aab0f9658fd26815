#include "geometry/outlines.hpp"
#include "model/quote.hpp"
#include "parse/parser.hpp"

namespace gnomon::lottie {
namespace {

/// An outline none of whose `values` is animated is made once, here.
template <class Primitive, class... Values>
decltype(ShapeItem::content) baked_if_static(Primitive primitive, Values Primitive::*... values) {
  if ((!(primitive.*values).is_static() || ...)) return primitive;
  PathOutline outline;
  make_outline(primitive, Sampler{}, outline.bezier.constant);
  add_bezier(outline.bezier.constant, outline.fixed);
  return outline;
}

}  // namespace

ShapeGroup Parser::parse_group(Json items) {
  const Nested nested(*this, items);
  count_nodes(items, items.size());
  ShapeGroup group;
  std::deque<Nested> repeaters;  // Each wraps all that came before it.
  for (const Json json : items) {
    const std::string_view type = json["ty"].text();
    if (type == "tr") {
      group.transform = std::make_unique<Transform>(parse_transform(json));
    } else if (json["hd"].flag()) {
      continue;
    } else if (type == "rp") {
      repeaters.emplace_back(*this, json);
      Repeater repeater = parse_repeater(json);
      repeater.items = std::exchange(group.items, {});
      group.items.push_back({json["nm"].id(), std::move(repeater)});
    } else if (std::optional<ShapeItem> item = parse_shape(json, type)) {
      group.items.push_back(std::move(*item));
    }
  }
  return group;
}

std::optional<ShapeItem> Parser::parse_shape(Json json, std::string_view type) {
  const auto named = [&](auto content) { return ShapeItem{json["nm"].id(), std::move(content)}; };
  const bool reversed = json["d"].integer(1) == 3;
  if (type == "gr") {
    ShapeGroup group = parse_group(json["it"]);
    group.blend = parse_blend_mode(json["bm"]);
    return named(std::move(group));
  }
  if (type == "sh") return named(parse_outline(json["ks"], json["closed"]));
  if (type == "rc") {
    return named(baked_if_static(Rectangle{parse_vector(json["p"]), parse_vector(json["s"]),
                                           parse_number(json["r"]), reversed},
                                 &Rectangle::center, &Rectangle::size, &Rectangle::radius));
  }
  if (type == "el") {
    return named(
        baked_if_static(Ellipse{parse_vector(json["p"]), parse_vector(json["s"]), reversed},
                        &Ellipse::center, &Ellipse::size));
  }
  if (type == "sr") {
    return named(Polystar{json["sy"].integer(1) == 1, parse_vector(json["p"]),
                          parse_count(json["pt"]), parse_number(json["r"]),
                          parse_number(json["or"]), parse_percent(json["os"]),
                          parse_number(json["ir"]), parse_percent(json["is"]), reversed});
  }
  if (type == "fl" || type == "st" || type == "gf" || type == "gs") {
    return named(parse_style(json, type.starts_with('g'), type == "st" || type == "gs"));
  }
  if (type == "tm") {
    return named(Trim{parse_percent(json["s"]), parse_percent(json["e"], 1),
                      parse_number(json["o"], 0, 1.0F / 360), json["m"].integer(1) == 2});
  }
  if (type == "rd") return named(RoundCorners{parse_number(json["r"])});
  if (type == "pb") return named(PuckerBloat{parse_percent(json["a"])});
  if (type == "zz") {
    return named(
        ZigZag{parse_number(json["s"]), parse_count(json["r"]), parse_number(json["pt"], 1)});
  }
  if (type == "op") {
    return named(OffsetPath{parse_number(json["a"]),
                            choice(json["lj"], LineJoin::miter, LineJoin::bevel),
                            parse_number(json["ml"], 4)});
  }
  if (type == "mm") {
    Merge merge;
    if (const int mode = json["mm"].integer(1); mode >= 2 && mode <= 5) {
      merge.operation = static_cast<detail::BooleanOperation>(mode - 2);
    }
    return named(merge);
  }
  if (type == "tw") {
    note_unsupported("twist");
  } else if (!type.empty() && type != "no") {
    note_unsupported("shape type " + in_quotes(type));
  }
  return std::nullopt;
}

Style Parser::parse_style(Json json, bool has_gradient, bool is_stroke) {
  Style style{.opacity = parse_percent(json["o"], 1),
              .rule = choice(json["r"], FillRule::non_zero, FillRule::even_odd),
              .blend = parse_blend_mode(json["bm"])};
  if (has_gradient) {
    const Json ramp = json["g"];
    style.gradient = std::make_unique<Gradient>(
        Gradient{.radial = json["t"].integer(1) == 2,
                 .start = parse_vector(json["s"]),
                 .end = parse_vector(json["e"]),
                 .highlight_length = parse_percent(json["h"]),
                 .highlight_angle = parse_number(json["a"]),
                 .stops = parse_ramp(ramp["sid"] ? ramp : ramp["k"], ramp)});
  } else {
    style.color = parse_color(json["c"]);
  }
  if (is_stroke) {
    style.stroke = std::make_unique<StrokeStyle>(StrokeStyle{
        .width = parse_number(json["w"], 1),
        .cap = choice(json["lc"], LineCap::round, LineCap::square),
        .join = choice(json["lj"], LineJoin::round, LineJoin::bevel),
        .miter_limit =
            parse_number(json["ml2"]["a"].flag() || !json["ml"] ? json["ml2"] : json["ml"], 4)});
    count_nodes(json, json["d"].size());
    for (const Json dash : json["d"]) {
      if (dash["n"].text() == "o") {
        style.stroke->dash_offset = parse_number(dash["v"]);
      } else {
        style.stroke->dashes.push_back(parse_number(dash["v"]));
      }
    }
  }
  return style;
}

Repeater Parser::parse_repeater(Json json) {
  return {.copies = parse_count(json["c"], 1),
          .offset = parse_number(json["o"]),
          .step = std::make_unique<Transform>(parse_transform(json["tr"])),
          .start_opacity = parse_percent(json["tr"]["so"], 1),
          .end_opacity = parse_percent(json["tr"]["eo"], 1),
          .first_on_top = json["m"].integer(1) == 1};
}

}  // namespace gnomon::lottie
