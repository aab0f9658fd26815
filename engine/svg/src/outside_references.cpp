#include "outside_references.hpp"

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
      if (value.find_first_of("(\\*") == nowhere) return;
      cut = cut_references_in(value, unsupported) || cut;
      element.set(name, value);
    };
    for (const char* name : {"style", "font", "font-size"}) cut_in_attribute(name);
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

}  // namespace gnomon::svg
