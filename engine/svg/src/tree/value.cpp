#include "tree/value.hpp"

#include <cmath>
#include <unordered_map>

#include "css/colors.hpp"

namespace gnomon::svg {
namespace {

using ValueKind = Value::Kind;

Value numbers_value(std::vector<float> numbers) {
  return {.kind = ValueKind::numbers, .numbers = std::move(numbers)};
}

bool add_length(Value& value, const std::optional<Quantity>& length) {
  if (!length || !length->is_length()) return false;
  value.numbers.insert(value.numbers.end(), {length->amount, length->fraction});
  return true;
}

std::optional<Value> parse_list(Grammar grammar, std::string_view text, const Units& units) {
  const std::optional<std::vector<Quantity>> all = parse_quantities(text, units);
  const bool many = grammar == Grammar::numbers || grammar == Grammar::lengths;
  if (!all || all->empty() || (!many && all->size() > 1)) return std::nullopt;
  const bool lengths = grammar == Grammar::length || grammar == Grammar::lengths;
  Value value{lengths ? ValueKind::lengths : ValueKind::numbers};
  for (const Quantity& item : *all) {
    if (lengths) {
      if (!add_length(value, item)) return std::nullopt;
    } else if (grammar == Grammar::fraction && item.share_of(1)) {
      value.numbers.push_back(*item.share_of(1));
    } else if (item.type == Quantity::Type::number ||
               (grammar == Grammar::angle && item.is_angle())) {
      value.numbers.push_back(item.amount);
    } else {
      return std::nullopt;
    }
  }
  return value;
}

/// Adds x and y, from one to three words. The third is z.
bool add_position(Value& value, Words words, const Units& units) {
  if (words.empty() || words.size() > 3) return false;
  words.resize(2, "center");
  if (is_one_of(words[0], "top bottom") || is_one_of(words[1], "left right")) {
    std::swap(words[0], words[1]);
  }
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const int side = index_in(axis == 0 ? "left center right" : "top center bottom", words[axis]);
    const Quantity named{Quantity::Type::length, 0, static_cast<float>(side) / 2};
    if (!add_length(value, side >= 0 ? named : parse_quantity(words[axis], units))) return false;
  }
  return true;
}

std::optional<Value> parse_paint(std::string_view text, const ValueContext& context) {
  const Words words = words_of(text);
  const std::optional<std::string> url = words.empty() ? std::nullopt : parse_url(words[0]);
  if (!url) {
    // An ICC colour may follow its sRGB stand-in.
    const bool has_icc = words.size() == 2 && words[1].starts_with("icc-color");
    const std::optional<Vec4> color = parse_color(has_icc ? words[0] : text, context.units);
    return color ? std::optional(Value::of_color(*color)) : std::nullopt;
  }
  Value value;
  if (words.size() > 1) {
    if (const auto color = parse_color(words[1], context.units)) value = Value::of_color(*color);
    if (same_word(words[1], "currentColor")) value.text = "currentColor";
  }
  value.kind = ValueKind::link;
  value.links = {context.link(*url)};
  return value;
}

bool add_drop_shadow(Value& value, std::string_view arguments, const Units& units) {
  std::vector<float> lengths;
  std::optional<Vec4> color;
  for (const std::string_view word : words_of(arguments)) {
    if (const std::optional<Quantity> length = parse_quantity(word, units)) {
      if (!length->is_length() || length->has_percent) return false;
      lengths.push_back(length->amount);
    } else if (!same_word(word, "currentColor")) {
      color = parse_color(word, units);
      if (!color) return false;
    }
  }
  if (lengths.size() == 2) lengths.push_back(0);
  if (lengths.size() != 3 || lengths[2] < 0) return false;
  const Vec4 c = color.value_or(Vec4(0));
  value.numbers.insert(value.numbers.end(), {lengths[0], lengths[1], lengths[2], c.x, c.y, c.z, c.w,
                                             color ? 0.0F : 1.0F});
  return true;
}

std::optional<float> filter_amount(const FilterFunction& function, std::string_view argument,
                                   const Units& units) {
  if (argument.empty()) return function.omitted;
  const std::optional<Quantity> amount = parse_quantity(argument, units);
  if (!amount) return std::nullopt;
  if (function.letter == 'h') {
    const bool valid = amount->type == Quantity::Type::angle || amount->share_of(1) == 0.0F;
    return valid ? std::optional(amount->amount) : std::nullopt;
  }
  std::optional<float> number = amount->share_of(1);
  if (function.letter == 'b') {
    number = amount->is_length() && !amount->has_percent ? amount->amount : -1;
  }
  return number >= 0.0F ? number : std::nullopt;
}

std::optional<Value> parse_filters(std::string_view text, const ValueContext& context) {
  Value value{ValueKind::filters};
  if (same_word(text, "none")) return value;
  for (Scanner scanner(text); !scanner.at_end();) {
    const std::optional<Call> call = scanner.call();
    if (!call) return std::nullopt;
    const auto function = std::ranges::find(filter_functions, call->name, &FilterFunction::name);
    if (function == filter_functions.end()) return std::nullopt;
    value.text += function->letter;
    if (function->letter == 'u') {
      value.links.push_back(context.link(unquoted(call->arguments)));
    } else if (function->letter == 'd') {
      if (!add_drop_shadow(value, call->arguments, context.units)) return std::nullopt;
    } else if (const auto amount = filter_amount(*function, call->arguments, context.units)) {
      value.numbers.push_back(*amount);
    } else {
      return std::nullopt;
    }
  }
  return value;
}

/// The words before `keyword` stay, and those after it are returned.
Words split_at(Words& words, std::string_view keyword) {
  const auto found = std::ranges::find(words, keyword);
  Words after(found == words.end() ? found : found + 1, words.end());
  words.erase(found, words.end());
  return after;
}

/// Two radii, then the centre. A radius of -1 reaches the nearest side, and of -2 the farthest.
bool add_ellipse(Value& value, Words words, const Units& units) {
  const Words center = split_at(words, "at");
  words.resize(2, "closest-side");
  for (const std::string_view word : words) {
    const int side = index_in("closest-side farthest-side", word);
    const Quantity named{Quantity::Type::length, static_cast<float>(-1 - side)};
    if (!add_length(value, side >= 0 ? named : parse_quantity(word, units))) return false;
  }
  return add_position(value, center.empty() ? Words{"center"} : center, units);
}

/// Top, right, bottom and left, then the corners' radius.
bool add_inset(Value& value, Words words, const Units& units) {
  const Words radii = split_at(words, "round");
  if (words.empty() || words.size() > 4 || radii.size() > 1) return false;
  while (words.size() < 4) words.push_back(words[words.size() == 3 ? 1 : 0]);
  words.push_back(radii.empty() ? "0" : radii[0]);
  return std::ranges::all_of(
      words, [&](std::string_view word) { return add_length(value, parse_quantity(word, units)); });
}

std::optional<Value> parse_clip(std::string_view text, const ValueContext& context) {
  if (const std::optional<std::string> url = parse_url(text)) {
    return Value{.kind = ValueKind::link, .links = {context.link(*url)}};
  }
  Value value{.kind = ValueKind::shape, .choice = 3};
  Call call{"inset", "0"};
  for (const std::string_view word : words_of(text)) {
    if (const std::optional<Call> shape = parse_call(word)) {
      call = *shape;
    } else {
      value.choice = index_in(info_of("transform-box"_attr).keywords, word);
      if (value.choice < 0) return std::nullopt;
    }
  }
  Words words = split_outside(call.arguments, ", \t\r\n");
  // The fill rule, for which there is no other room.
  if (!words.empty() && is_one_of(words[0], "nonzero evenodd")) {
    if (same_word(words[0], "evenodd")) value.links = {"evenodd"};
    words.erase(words.begin());
  }
  value.text = call.name;
  bool valid = false;
  if (call.name == "circle" || call.name == "ellipse")
    valid = add_ellipse(value, words, context.units);
  if (call.name == "inset") valid = add_inset(value, words, context.units);
  if (call.name == "polygon") {
    valid = std::ranges::all_of(words, [&](std::string_view word) {
      return add_length(value, parse_quantity(word, context.units));
    });
  }
  if (call.name == "path" && words.size() == 1) {
    Value path = parse_path_data(unquoted(words[0]));
    value.text = std::move(path.text);
    value.numbers = std::move(path.numbers);
    valid = true;
  }
  return valid ? std::optional(value) : std::nullopt;
}

/// Where the content lies along x and y, and 0 to stretch it, 1 to fit it or 2 to cover with it.
std::optional<Value> parse_aspect(std::string_view text) {
  Words words = words_of(text);
  if (!words.empty() && words[0] == "defer") words.erase(words.begin());
  if (words.empty()) return std::nullopt;
  if (words[0] == "none") return numbers_value({0, 0, 0});
  if (words[0].size() != 8) return std::nullopt;
  const auto x = static_cast<float>(index_in("xMin xMid xMax", words[0].substr(0, 4)));
  const auto y = static_cast<float>(index_in("YMin YMid YMax", words[0].substr(4)));
  if (x < 0 || y < 0) return std::nullopt;
  return numbers_value({x / 2, y / 2, words.back() == "slice" ? 2.0F : 1.0F});
}

std::optional<Value> parse_font_size(std::string_view text, const ValueContext& context) {
  const float inherited = context.inherited_number;
  const std::array<float, 10> sizes{
      9, 10, 13, 16, 18, 24, 32, 48, inherited / 1.2F, inherited * 1.2F};
  const int named = index_in(
      "xx-small x-small small medium large x-large xx-large xxx-large smaller larger", text);
  if (named >= 0) return numbers_value({sizes[named]});
  Units units = context.units;
  units.font_size = inherited;
  const std::optional<Quantity> size = parse_quantity(text, units);
  if (!size || !size->is_length() || size->amount + size->fraction * inherited < 0) {
    return std::nullopt;
  }
  return numbers_value({size->amount + size->fraction * inherited});
}

std::optional<Value> parse_font_weight(std::string_view text, float inherited) {
  switch (index_in("normal bold bolder lighter", text)) {
    case 0: return numbers_value({400});
    case 1: return numbers_value({700});
    case 2: return numbers_value({inherited < 350 ? 400.0F : inherited < 550 ? 700.0F : 900.0F});
    case 3: return numbers_value({inherited < 550 ? 100.0F : inherited < 750 ? 400.0F : 700.0F});
    default:
      const std::optional<Value> weight = parse_list(Grammar::number, text, {});
      return weight && weight->number() >= 1 && weight->number() <= 1000 ? weight : std::nullopt;
  }
}

/// CSS's `translate`, `rotate` and `scale` are each one step of a transform.
std::optional<Value> parse_any_transform(Attr attr, std::string_view text, const Units& units) {
  const std::string_view name = info_of(attr).name;
  if (!name.starts_with("css:") || same_word(text, "none")) return parse_transform(text, units);
  std::string function(name.substr(4));
  if (attr == "css:rotate"_attr && is_one_of(text.substr(0, 1), "x y z")) {
    function += text[0];
    text.remove_prefix(1);
  } else if (words_of(text).size() > 2) {
    function += "3d";
  }
  return parse_transform(function + '(' + std::string(text) + ')', units);
}

std::optional<Value> parse_by_grammar(Attr attr, std::string_view text,
                                      const ValueContext& context) {
  switch (const Grammar grammar = info_of(attr).grammar) {
    case Grammar::keyword: return std::nullopt;
    case Grammar::text: return Value{.kind = ValueKind::text, .text = std::string(text)};
    case Grammar::position: {
      Value value{ValueKind::lengths};
      return add_position(value, words_of(text), context.units) ? std::optional(value)
                                                                : std::nullopt;
    }
    case Grammar::color:
    case Grammar::paint:
    case Grammar::url: {
      std::optional<Value> value = parse_paint(text, context);
      const ValueKind only = grammar == Grammar::url ? ValueKind::link : ValueKind::color;
      return value && (grammar == Grammar::paint || value->kind == only) ? value : std::nullopt;
    }
    case Grammar::href: return Value{.kind = ValueKind::link, .links = {context.link(text)}};
    case Grammar::transform: return parse_any_transform(attr, text, context.units);
    case Grammar::path:
      if (!text.ends_with(')')) return parse_path_data(text);
      if (const std::optional<Call> call = parse_call(text); call && call->name == "path") {
        return parse_path_data(unquoted(call->arguments));
      }
      return std::nullopt;
    case Grammar::points: return parse_points(text);
    case Grammar::filters: return parse_filters(text, context);
    case Grammar::clip: return parse_clip(text, context);
    case Grammar::aspect: return parse_aspect(text);
    case Grammar::font_size: return parse_font_size(text, context);
    case Grammar::font_weight: return parse_font_weight(text, context.inherited_number);
    default: return parse_list(grammar, text, context.units);
  }
}

}  // namespace

std::optional<Tag> find_tag(std::string_view name) {
  const auto found = std::ranges::find(tag_names, name);
  if (found == tag_names.end()) return std::nullopt;
  return static_cast<Tag>(found - tag_names.begin());
}

std::optional<Attr> find_attribute(std::string_view name, AttributeInfo::Flags where) {
  static const auto by_name = [] {
    std::unordered_multimap<std::string_view, Attr> map;
    for (std::size_t i = 0; i < attribute_table.size(); ++i) {
      const std::string_view full = attribute_table[i].name;
      map.emplace(full.substr(full.find(':') + 1), static_cast<Attr>(i));
    }
    return map;
  }();
  for (auto [entry, end] = by_name.equal_range(name); entry != end; ++entry) {
    if ((info_of(entry->second).flags & where) != 0) return entry->second;
  }
  return std::nullopt;
}

std::optional<Value> parse_value(Attr attr, std::string_view text, const ValueContext& context) {
  const AttributeInfo& info = info_of(attr);
  text = trimmed(text);
  if (text.empty()) return std::nullopt;
  if ((info.flags & AttributeInfo::css) != 0) {
    if (same_word(text, "initial")) return initial_value(attr);
    if (is_one_of(text, "unset revert revert-layer")) return Value{};
    if (same_word(text, "inherit") || (attr == "color"_attr && same_word(text, "currentColor"))) {
      return Value{ValueKind::inherit};
    }
  }
  if (const int choice = index_in(info.keywords, text); choice >= 0) {
    return Value{ValueKind::keyword, choice, std::string(words_of(info.keywords)[choice])};
  }
  std::optional<Value> value = parse_by_grammar(attr, text, context);
  if (value && (info.flags & AttributeInfo::not_negative) != 0) {
    // With calc(), one part of a length may be negative.
    for (std::size_t i = 0; i < value->numbers.size(); ++i) {
      const float other = value->kind == ValueKind::lengths ? value->numbers[i ^ 1U] : 0;
      if (value->numbers[i] < 0 && other <= 0) return std::nullopt;
    }
  }
  return value;
}

const Value& initial_value(Attr attr) {
  static const std::vector<Value> values = [] {
    std::vector<Value> all;
    for (std::size_t i = 0; i < attribute_table.size(); ++i) {
      all.push_back(
          parse_value(static_cast<Attr>(i), attribute_table[i].initial, {}).value_or(Value{}));
    }
    return all;
  }();
  return values[static_cast<std::size_t>(attr)];
}

}  // namespace gnomon::svg
