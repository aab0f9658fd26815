#include "style_rules.hpp"

#include <algorithm>

#include "css.hpp"
#include "lettering.hpp"

namespace gnomon::svg {
namespace {

bool is_costly(std::string_view name, std::string_view value) {
  if (name == "stroke-dasharray" || sets_font_size(name)) return true;
  return value.find('(') != std::string_view::npos &&
         (name == "filter" || value.starts_with("url(")) &&
         std::ranges::count(referring_properties, name) > 0;
}

/// ".b" for "g > rect.a.b:first-child".
std::string key_of(std::string_view selector) {
  selector = trimmed(selector);
  if (selector.ends_with(']') && selector.find('[') == selector.rfind('[')) {
    selector = selector.substr(0, selector.find('['));
  }
  if (selector.find_first_of("[(\\") != std::string_view::npos) return "";
  selector.remove_prefix(selector.find_last_of(" \t\r\n>+~|") + 1);
  selector = selector.substr(0, selector.find(':'));
  if (const std::size_t mark = selector.find_last_of(".#"); mark != std::string_view::npos) {
    selector.remove_prefix(mark);
  }
  return selector == "*" ? "" : std::string(selector);
}

}  // namespace

StyleRules::StyleRules(const std::vector<Element>& elements) {
  for (const Element sheet : elements) {
    const std::string css = sheet.is("style") ? sheet.text() : "";
    for (std::size_t start = 0, open = 0;
         (open = css.find('{', start)) != std::string_view::npos;) {
      const std::size_t close = std::min(css.find('}', open), css.size());
      add_rule(std::string_view(css).substr(start, open - start),
               std::string_view(css).substr(open, close - open));
      start = close + 1;
    }
  }
}

void StyleRules::add_rule(std::string_view selectors, std::string_view block) {
  selector_count_ += 1 + std::ranges::count(selectors, ',');
  Values values;
  for (const auto& [name, value] : declarations(block)) {
    if (is_costly(name, value)) values.emplace(name, value.substr(0, 4096));
  }
  if (values.empty()) return;
  for (std::size_t start = 0; start < selectors.size() && by_key_.size() < 1U << 20U;) {
    const std::size_t end = std::min(selectors.find(',', start), selectors.size());
    by_key_.emplace(key_of(selectors.substr(start, end - start)), rules_.size());
    start = end + 1;
  }
  rules_.push_back(std::move(values));
}

std::set<std::pair<std::string, std::string>> StyleRules::costly_values(Element element) const {
  std::set<std::pair<std::string, std::string>> found;
  for (const std::string& name : element.attribute_names()) {
    if (name == "d") continue;
    const std::string value = element.get(name.c_str());
    if (is_costly(name, trimmed(value))) found.emplace(name, trimmed(value));
    for (const auto& [property, text] :
         declarations(name == "style" ? std::string_view(value) : "")) {
      if (is_costly(property, text)) found.emplace(property, text);
    }
  }
  if (by_key_.empty()) return found;
  std::set<std::string> keys{"", std::string(element.tag()), '#' + element.get("id")};
  const std::string classes = element.get("class");
  for (const std::string_view name : words(classes)) keys.insert('.' + std::string(name));
  for (const std::string& key : keys) {
    for (auto [rule, end] = by_key_.equal_range(key); rule != end; ++rule) {
      found.insert(rules_[rule->second].begin(), rules_[rule->second].end());
    }
  }
  return found;
}

}  // namespace gnomon::svg
