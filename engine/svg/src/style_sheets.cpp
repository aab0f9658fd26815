#include "style_sheets.hpp"

#include <algorithm>
#include <charconv>

#include "css.hpp"

namespace gnomon::svg {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool is_letter(unsigned code) { return (code | 32U) >= 'a' && (code | 32U) <= 'z'; }

std::size_t find_in_any_case(std::string_view text, std::string_view lower, std::size_t from) {
  const auto* found = std::search(text.begin() + from, text.end(), lower.begin(), lower.end(),
                                  [](char a, char b) { return (is_letter(a) ? a | 32 : a) == b; });
  return found == text.end() ? nowhere : found - text.begin();
}

/// Without comments, and with "url" for "\75 rl".
std::string plainly_spelled(std::string_view css) {
  std::string plain;
  for (std::size_t i = 0; i < css.size(); ++i) {
    if (css.substr(i).starts_with("/*")) {
      i = std::min(css.find("*/", i + 2), css.size()) + 1;
      plain += ' ';
    } else if (css[i] == '\\' && i + 1 < css.size()) {
      const std::string_view digits = css.substr(i + 1, 6);
      unsigned code = static_cast<unsigned char>(digits[0]);
      std::size_t length = std::from_chars(digits.begin(), digits.end(), code, 16).ptr - &css[i];
      if (length == 1 || (i + length < css.size() && css[i + length] <= ' ')) ++length;
      plain += is_letter(code) || code == '#' ? std::string(1, static_cast<char>(code))
                                              : std::string(css.substr(i, length));
      i += length - 1;
    } else {
      plain += css[i];
    }
  }
  return plain;
}

/// Returns whether any was cut.
bool cut_references_in(std::string& css, FeatureSet& unsupported) {
  css = plainly_spelled(css);
  bool cut = false;
  for (std::size_t at = 0; (at = find_in_any_case(css, "@import", at)) != nowhere; cut = true) {
    css.replace(at, 7, "@unused");
  }
  for (std::size_t at = 0; (at = find_in_any_case(css, "url(", at)) != nowhere;) {
    css.replace(at, 3, "url");
    at = std::min(css.find_first_not_of(" \t\r\n", at + 4), css.size());
    const char closer = css[at] == '"' || css[at] == '\'' ? css[at++] : ')';
    const std::size_t start = at;
    while (at < css.size() && css[at] != closer) at += css[at] == '\\' ? 2 : 1;
    at = std::min(at, css.size());
    // Without an id it is a font, which librsvg does not read.
    const std::size_t id = trimmed(std::string_view(css).substr(start, at - start)).rfind('#');
    if (id == 0 || id == nowhere) continue;
    unsupported.insert("a paint, clip, mask, marker or filter in another file");
    css.replace(start, at - start, '#' + std::string(at - start - 1, '_'));
    cut = true;
  }
  return cut;
}

bool is_costly(std::string_view name, std::string_view value) {
  return name == "stroke-dasharray" ||
         (value.find('(') != nowhere && (name == "filter" || value.starts_with("url(")) &&
          std::ranges::count(referring_properties, name) > 0);
}

/// ".b" for "g > rect.a.b:first-child".
std::string key_of(std::string_view selector) {
  selector = trimmed(selector);
  if (selector.find_first_of("[(\\") != nowhere) return "";
  selector.remove_prefix(selector.find_last_of(" \t\r\n>+~|") + 1);
  selector = selector.substr(0, selector.find(':'));
  if (const std::size_t mark = selector.find_last_of(".#"); mark != nowhere) {
    selector.remove_prefix(mark);
  }
  return selector == "*" ? "" : std::string(selector);
}

}  // namespace

std::string fill_in_imports(std::string_view css,
                            const std::function<std::string(const std::string&)>& read) {
  const std::string plain = plainly_spelled(css);
  std::string filled;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = find_in_any_case(plain, "@import", done)) != nowhere;) {
    const std::size_t open = plain.find_first_of("(\"'", at);
    const std::size_t start = plain.find_first_not_of("(\"' ", open);
    const std::size_t end = plain.find_first_of(")\"'", start);
    if (end == nowhere) break;
    filled += plain.substr(done, at - done) + read(plain.substr(start, end - start));
    done = std::min(plain.find(';', end), plain.size() - 1) + 1;
  }
  return filled + plain.substr(done);
}

bool cut_outside_references(XmlDocument& document, FeatureSet& unsupported) {
  bool cut = false;
  for (const Element element : document.elements()) {
    const auto cut_in_attribute = [&](const char* name) {
      std::string value = element.get(name);
      if (value.find_first_of("(\\") == nowhere) return;
      cut = cut_references_in(value, unsupported) || cut;
      element.set(name, value);
    };
    cut_in_attribute("style");
    for (const char* name : referring_properties) cut_in_attribute(name);
    if (element.is("style") && element.children().empty()) {
      std::string css = element.text();
      cut = cut_references_in(css, unsupported) || cut;
      element.set_text(css);
    } else if (element.is("style") || element.is("include")) {  // Browsers ignore XInclude too.
      unsupported.insert(element.is("style") ? "elements in a <style>" : "XInclude");
      element.rename("metadata");
      element.unset("href");
      cut = true;
    }
  }
  return cut;
}

StyleRules::StyleRules(const std::vector<Element>& elements) {
  for (const Element sheet : elements) {
    const std::string css = sheet.is("style") ? sheet.text() : "";
    for (std::size_t start = 0, open = 0; (open = css.find('{', start)) != nowhere;) {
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
    if (is_costly(name, value)) values[std::string(name)] = value.substr(0, 4096);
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
