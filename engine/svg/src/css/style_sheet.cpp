#include "css/style_sheet.hpp"

#include <algorithm>

#include "gnomon/core/internal/file.hpp"

namespace gnomon::svg {
namespace {

constexpr int deepest_block = 8;

std::string without_prefix(std::string name) {
  name = detail::lower_case(std::move(name));
  return name.starts_with("-webkit-") ? name.substr(8) : name;
}

void add_declaration(Declarations& declarations, std::string_view text) {
  Scanner scanner(text);
  std::string name = scanner.identifier();
  if (name.empty() || !scanner.take(':')) return;
  std::string_view value = trimmed(scanner.rest());
  const std::size_t mark = value.rfind('!');
  const bool important =
      mark != std::string_view::npos && same_word(trimmed(value.substr(mark + 1)), "important");
  if (important) value = trimmed(value.substr(0, mark));
  declarations.push_back(
      {name.starts_with("--") ? std::move(name) : without_prefix(std::move(name)),
       std::string(value), important});
}

/// Calls `statement(text)` for what ends in a semicolon, and `block(prelude, content)` for the
/// rest.
template <class Statement, class Block>
void for_each_item(std::string_view text, const Statement& statement, const Block& block) {
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = find_outside(text, ";{", at);
    const std::string_view head = trimmed(text.substr(at, end - at));
    if (end < text.size() && text[end] == '{') {
      const std::size_t start = end + 1;
      end = find_outside(text, "}", start);
      block(head, text.substr(start, end - start));
    } else if (!head.empty()) {
      statement(head);
    }
    at = end + 1;
  }
}

std::optional<float> media_number(std::string_view text, Vec2 viewport) {
  switch (index_in("width height aspect-ratio", text)) {
    case 0: return viewport.x;
    case 1: return viewport.y;
    case 2: return viewport.x / viewport.y;
    default:
      const std::optional<Quantity> number = parse_quantity("calc(" + std::string(text) + ')');
      return number ? std::optional(number->amount) : std::nullopt;
  }
}

bool has_media_feature(std::string_view text, Vec2 viewport) {
  const Words sides = split_outside(text, ":<>=");
  if (sides.size() < 2) return is_one_of(text, "color width height");
  if (text.find(':') != std::string_view::npos) {
    if (same_word(sides[0], "orientation")) {
      return same_word(sides[1], viewport.x > viewport.y ? "landscape" : "portrait");
    }
    if (is_one_of(sides[1], "light no-preference none srgb")) return true;
    const int bound = index_in("min- max-", sides[0].substr(0, 4));
    const auto actual = media_number(sides[0].substr(bound >= 0 ? 4 : 0), viewport);
    const auto wanted = media_number(sides[1], viewport);
    return actual && wanted &&
           (*actual == *wanted || (bound >= 0 && (*actual < *wanted) == (bound == 1)));
  }
  for (std::size_t i = 1; i < sides.size(); ++i) {
    const std::string_view sign(sides[i - 1].data() + sides[i - 1].size(), sides[i].data());
    const auto left = media_number(sides[i - 1], viewport);
    const auto right = media_number(sides[i], viewport);
    if (!left || !right) return false;
    const char order = *left < *right ? '<' : '>';
    if (sign.find(*left == *right ? '=' : order) == std::string_view::npos) return false;
  }
  return true;
}

/// Tests in brackets, joined by "not", "and" and "or".
template <class Test>
bool holds(std::string_view condition, const Test& test, int depth = 0) {
  bool result = true;
  bool negated = false;
  bool either = false;
  for (const std::string_view word : words_of(condition)) {
    if (is_one_of(word, "not or and only")) {
      negated = negated || same_word(word, "not");
      either = either || same_word(word, "or");
      continue;
    }
    bool term = is_one_of(word, "all screen");
    if (const std::optional<Call> call = parse_call(word); call && depth < deepest_block) {
      const bool nests = call->arguments.starts_with('(') || call->arguments.starts_with("not ");
      term = nests ? holds(call->arguments, test, depth + 1) : test(call->arguments);
    }
    result = either ? result || term : result && term;
  }
  return result != negated;
}

}  // namespace

Declarations parse_declarations(std::string_view text) {
  Declarations declarations;
  const std::string plain = without_comments(text);
  for (const std::string_view item : split_outside(plain, ";")) add_declaration(declarations, item);
  return declarations;
}

bool StyleSheet::applies(std::string_view media_queries) const {
  const Words queries = split_outside(media_queries, ",");
  return queries.empty() || std::ranges::any_of(queries, [&](std::string_view query) {
           return holds(query,
                        [&](std::string_view text) { return has_media_feature(text, viewport_); });
         });
}

void StyleSheet::add(std::string_view text, const Importer& import) {
  const std::string plain = without_comments(text);
  const std::string_view rules = trimmed(plain);
  add_block(rules.substr(rules.starts_with("<!--") ? 4 : 0), {import});
}

void StyleSheet::add_block(std::string_view text, const Place& place) {
  if (place.depth > deepest_block) return report_.note("style rules nested over 8 deep");
  Declarations declarations;
  const auto statement = [&](std::string_view item) {
    report_.rules.add(1);
    Scanner scanner(item);
    if (!scanner.take('@')) return add_declaration(declarations, item);
    if (!same_word(scanner.identifier(), "import")) return;
    const std::string_view rest = trimmed(scanner.rest());
    const std::string_view address = rest.substr(0, find_outside(rest, " \t\r\n"));
    if (applies(rest.substr(address.size()))) {
      place.import(parse_url(address).value_or(unquoted(address)));
    }
  };
  const auto block = [&](std::string_view prelude, std::string_view content) {
    add_rule(std::exchange(declarations, {}), place);
    Place inner = place;
    ++inner.depth;
    if (prelude.starts_with('@')) return add_at_rule(prelude.substr(1), content, inner);
    // A selector's part takes the memory of a rule.
    report_.rules.add(1 + prelude.size() / 4);
    inner.selectors = parse_selectors(prelude, place.selectors);
    if (!inner.selectors) return report_.note("the selector " + excerpt(prelude));
    selectors_.push_back(inner.selectors);
    add_block(content, inner);
  };
  for_each_item(text, statement, block);
  add_rule(std::move(declarations), place);
}

void StyleSheet::add_rule(Declarations declarations, const Place& place) {
  if (declarations.empty() || !place.selectors) return;
  blocks_.push_back(std::move(declarations));
  report_.rules.add(place.selectors->size());
  for (const Selector& selector : *place.selectors) {
    rules_[selector.key()].push_back({&selector, &blocks_.back(), place.unlayered, blocks_.size()});
  }
}

void StyleSheet::add_at_rule(std::string_view prelude, std::string_view block, Place place) {
  Scanner scanner(prelude);
  const std::string name = without_prefix(scanner.identifier());
  if (name == "media") {
    if (applies(scanner.rest())) add_block(block, place);
  } else if (name == "supports") {
    // As a current browser that is not Firefox would answer, whatever the property.
    const auto is_standard = [](std::string_view test) { return !test.starts_with('-'); };
    if (holds(scanner.rest(), is_standard)) add_block(block, place);
  } else if (name == "layer") {
    place.unlayered = false;
    add_block(block, place);
  } else if (name == "keyframes") {
    add_keyframes(unquoted(scanner.rest()), block);
  } else if (name == "font-face") {
    report_.rules.add(1 + std::ranges::count(block, ';'));
    font_faces_.push_back(&blocks_.emplace_back(parse_declarations(block)));
  } else if (!name.starts_with('-') && name != "page") {
    report_.note("the CSS rule " + excerpt('@' + name));
  }
}

void StyleSheet::add_keyframes(const std::string& name, std::string_view block) {
  std::vector<KeyframeRule> rules;
  for_each_item(
      block, [](std::string_view) {},
      [&](std::string_view offsets, std::string_view content) {
        report_.rules.add(1 + std::ranges::count(offsets, ',') + std::ranges::count(content, ';'));
        const Declarations& declarations = blocks_.emplace_back(parse_declarations(content));
        for (const std::string_view offset : split_outside(offsets, ",")) {
          const std::optional<Quantity> share = parse_quantity(offset);
          const float place = share && share->has_percent
                                  ? share->fraction
                                  : static_cast<float>(index_in("from to", offset));
          if (place >= 0 && place <= 1) rules.push_back({place, &declarations});
        }
      });
  std::ranges::stable_sort(rules, {}, &KeyframeRule::offset);
  keyframes_[name] = std::move(rules);
}

std::vector<const Declarations*> StyleSheet::blocks_for(const Element& element) const {
  if (rules_.empty()) return {};
  std::vector<const Rule*> matched;
  const auto try_rules = [&](const std::string& key) {
    const auto found = rules_.find(key);
    if (found == rules_.end()) return;
    for (const Rule& rule : found->second) {
      if (matches(*rule.selector, element, report_.steps)) matched.push_back(&rule);
    }
  };
  try_rules("");
  try_rules(element.name);
  try_rules('#' + std::string(element.get("id")));
  for (const std::string_view name : words_of(element.get("class"))) {
    try_rules('.' + std::string(name));
  }
  std::ranges::sort(matched, {}, [](const Rule* rule) {
    return std::tuple(rule->unlayered, rule->selector->specificity, rule->order);
  });
  std::vector<const Declarations*> blocks;
  blocks.reserve(matched.size());
  for (const Rule* rule : matched) blocks.push_back(rule->declarations);
  return blocks;
}

const std::vector<KeyframeRule>* StyleSheet::keyframes(const std::string& name) const {
  const auto found = keyframes_.find(name);
  return found != keyframes_.end() ? &found->second : nullptr;
}

}  // namespace gnomon::svg
