#include "lettering.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include <glib.h>

#include "css.hpp"

namespace gnomon::svg {
namespace {

void add_letters(Letters& sum, const Letters& part) {
  sum = {std::max(sum.longest_run, part.longest_run), sum.vertices + part.vertices};
}

Letters letters_in(Element element) {
  constexpr double vertices_per_letter = 16;
  const auto starts_letter = [](char byte) {
    return (byte & 0xC0) != 0x80 && byte != ' ' && byte != '\n' && byte != '\t';
  };
  Letters letters;
  for (const std::string& run : element.text_runs()) {
    const auto count = static_cast<double>(std::ranges::count_if(run, starts_letter));
    // The time that a run takes grows with the square of its length.
    add_letters(letters, {count, count * (vertices_per_letter + count / 16)});
  }
  return letters;
}

std::optional<FontBound> size_in_word(std::string_view word) {
  constexpr FontBound too_large{.fixed = 1e30};
  if (word == "larger") return FontBound{.ems = 1.2};
  if (word.ends_with("large")) return FontBound{.fixed = 32};
  if (word.starts_with('+')) word.remove_prefix(1);
  if (word.empty() || std::strchr("-.0123456789", word[0]) == nullptr) return std::nullopt;
  float number = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  if (error == std::errc::invalid_argument) return std::nullopt;
  if (error != std::errc() || !(number >= 0)) return too_large;
  const std::string unit(end, word.end());
  if (unit == "%") return FontBound{.ems = number / 100.0};
  if (unit == "em") return FontBound{.ems = number};
  if (unit == "ex") return FontBound{.ems = number / 2.0};
  return FontBound{.fixed = static_cast<double>(number) * parse_length('1' + unit).value_or(1)};
}

}  // namespace

Letters LetterCounter::drawn_by(Element element, const ElementIndex& index) {
  if (element.is("tref")) {
    const std::optional<Element> source = index.linked_by(element);
    return source ? in_and_below(*source) : Letters{};
  }
  const bool draws_text = element.is("text") || element.is("tspan") || element.is("a");
  return draws_text ? letters_in(element) : Letters{};
}

Letters LetterCounter::in_and_below(Element element) {
  const auto [entry, is_new] = known_.try_emplace(element.key());
  Letters& letters = entry->second;
  if (!is_new) return letters;
  letters = letters_in(element);
  for (const Element child : element.children()) add_letters(letters, in_and_below(child));
  return letters;
}

double FontBound::at(double font_size) const { return std::max(fixed, ems * font_size); }

void FontBound::include(const FontBound& other) {
  *this = {std::max(fixed, other.fixed), std::max(ems, other.ems)};
}

FontBound FontBound::under(const FontBound& font) const { return {at(font.fixed), ems * font.ems}; }

bool sets_font_size(std::string_view property) {
  if (property.size() != 4 && property.size() != 9) return false;
  const std::string name = in_lower_case(property);
  return name == "font" || name == "font-size";
}

FontBound font_size_in(std::string_view value) {
  // In the shorthand a weight comes before the size, and a line height and families after it.
  const std::string start = in_lower_case(value.substr(0, value.find_first_of("/\"'!,")));
  FontBound size;
  for (const std::string_view word : words(start)) {
    const std::optional<FontBound> found = size_in_word(word);
    if (!found) continue;
    const bool is_keyword = g_ascii_isalpha(word[0]);  // Or a part of a family's name.
    if (!is_keyword) size = {};
    size.include(*found);
  }
  return size;
}

}  // namespace gnomon::svg
