#include "parse/themes.hpp"

#include <nlohmann/json.hpp>

namespace gnomon::lottie {
namespace {

using Tree = nlohmann::json;
using Renaming = std::pair<const char*, const char*>;

/// `renamings` pair the theme's keys with Lottie's.
Tree with_lottie_keys(Json object, std::initializer_list<Renaming> renamings) {
  Tree result = Tree::object();
  for (const auto& [theme_key, lottie_key] : renamings) {
    if (object[theme_key]) result[lottie_key] = *object[theme_key].identity();
  }
  return result;
}

Tree themed_text(Json value) {
  Tree document = with_lottie_keys(value, {{"text", "t"},
                                           {"fontFamily", "f"},
                                           {"fontName", "f"},
                                           {"fontSize", "s"},
                                           {"fillColor", "fc"},
                                           {"strokeColor", "sc"},
                                           {"strokeWidth", "sw"},
                                           {"strokeOverFill", "of"},
                                           {"lineHeight", "lh"},
                                           {"tracking", "tr"},
                                           {"baselineShift", "ls"},
                                           {"wrapSize", "sz"},
                                           {"wrapPosition", "ps"}});
  if (const std::string_view side = value["justify"].text(); !side.empty()) {
    document["j"] = side == "Left" ? 0 : side == "Right" ? 1 : side == "Center" ? 2 : 3;
  }
  if (const std::string_view caps = value["textCaps"].text(); !caps.empty()) {
    document["ca"] = caps == "AllCaps" ? 1 : caps == "SmallCaps" ? 2 : 0;
  }
  return document;
}

Tree themed_stops(Json stops) {
  Tree numbers = Tree::array();
  for (const Json stop : stops) {
    numbers.push_back(stop["offset"].number(0));
    for (std::size_t i = 0; i < 3; ++i) numbers.push_back(stop["color"].at(i).number(0));
  }
  for (const Json stop : stops) {
    numbers.push_back(stop["offset"].number(0));
    numbers.push_back(stop["color"].at(3).number(1));
  }
  return numbers;
}

Tree themed_property(Json rule, std::string_view type) {
  const Json value = rule["value"];
  if (type == "Image") {
    return with_lottie_keys(value, {{"id", "p"},
                                    {"url", "p"},
                                    {"path", "p"},
                                    {"dataUrl", "p"},
                                    {"src", "p"},
                                    {"width", "w"},
                                    {"height", "h"}});
  }
  const auto convert = [&](Json json) {
    if (type == "Text") return themed_text(json);
    return type == "Gradient" ? themed_stops(json) : json ? *json.identity() : Tree();
  };
  Tree property = with_lottie_keys(rule, {{"expression", "x"}});
  for (const Json key : rule["keyframes"]) {
    Tree keyframe = with_lottie_keys(key, {{"frame", "t"},
                                           {"inTangent", "i"},
                                           {"outTangent", "o"},
                                           {"hold", "h"},
                                           {"valueInTangent", "ti"},
                                           {"valueOutTangent", "to"}});
    keyframe["s"] = convert(key["value"]);
    property["k"].push_back(std::move(keyframe));
  }
  if (!property.contains("k") && type == "Text") property["k"].push_back({{"s", convert(value)}});
  if (!property.contains("k")) property["k"] = convert(value);
  if (type == "Gradient") property["p"] = (value ? value : rule["keyframes"].at(0)["value"]).size();
  return property;
}

}  // namespace

std::string theme_as_slots(Json theme, std::string_view animation) {
  constexpr std::string_view types[] = {"Color",    "Scalar", "Position", "Vector",
                                        "Gradient", "Image",  "Text"};
  Tree result = Tree::object();
  for (const Json rule : theme["rules"]) {
    bool applies = !rule["animations"].is_array();
    for (const Json id : rule["animations"]) applies = applies || id.text() == animation;
    if (!applies) continue;
    const std::string_view type = rule["type"].text();
    if (std::ranges::find(types, type) == std::end(types)) {
      result["unknown"].push_back(type);
      continue;
    }
    Tree property = themed_property(rule, type);
    property["sid"] = rule["id"].id();
    result["slots"].push_back(std::move(property));
  }
  return result.dump();
}

}  // namespace gnomon::lottie
