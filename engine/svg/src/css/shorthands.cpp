#include "css/shorthands.hpp"

#include <algorithm>

#include "css/colors.hpp"

namespace gnomon::svg {
namespace {

/// Which of `animation`'s longhands a word is for.
std::size_t animation_slot(std::string_view word, const std::array<std::string_view, 8>& taken) {
  if (const std::optional<Quantity> number = parse_quantity(word)) {
    if (number->type != Quantity::Type::time) return 4;
    return taken[1].empty() ? 1 : 2;
  }
  if (word.ends_with(')') ||
      is_one_of(word, "linear ease ease-in ease-out ease-in-out step-start step-end")) {
    return 3;
  }
  if (same_word(word, "infinite")) return 4;
  if (taken[5].empty() && is_one_of(word, "normal reverse alternate alternate-reverse")) return 5;
  if (taken[6].empty() && is_one_of(word, "none forwards backwards both")) return 6;
  return taken[7].empty() && is_one_of(word, "running paused") ? 7 : 0;
}

Declarations expand_animation(std::string_view value) {
  Declarations longhands{{"animation-name"},
                         {"animation-duration"},
                         {"animation-delay"},
                         {"animation-timing-function"},
                         {"animation-iteration-count"},
                         {"animation-direction"},
                         {"animation-fill-mode"},
                         {"animation-play-state"}};
  constexpr std::array<std::string_view, 8> defaults{"none", "0s",     "0s",   "ease",
                                                     "1",    "normal", "none", "running"};
  for (const std::string_view animation : split_outside(value, ",")) {
    std::array<std::string_view, 8> words;
    for (const std::string_view word : words_of(animation)) {
      std::string_view& slot = words[animation_slot(word, words)];
      if (!slot.empty()) return {};
      slot = word;
    }
    for (std::size_t i = 0; i < words.size(); ++i) {
      (longhands[i].value += words[i].empty() ? defaults[i] : words[i]) += ',';
    }
  }
  return longhands;
}

Declarations expand_font(std::string_view value) {
  Declarations longhands{{"font-style", "normal"},
                         {"font-variant", "normal"},
                         {"font-weight", "normal"},
                         {"font-stretch", "normal"}};
  const Words words = split_outside(value, " \t\r\n/");
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string word(words[i]);
    const std::optional<Quantity> number = parse_quantity(word);
    if (is_one_of(word, "italic oblique")) {
      longhands[0].value = word;
    } else if (same_word(word, "small-caps")) {
      longhands[1].value = word;
    } else if (is_one_of(word, "bold bolder lighter") ||
               (number && number->type == Quantity::Type::number && number->amount >= 100)) {
      longhands[2].value = word;
    } else if (word.ends_with("condensed") || word.ends_with("expanded")) {
      longhands[3].value = word;
    } else if (!same_word(word, "normal")) {
      const auto after = [&](std::size_t index) {
        return trimmed(value.substr(words[index].data() + words[index].size() - value.data()));
      };
      const bool has_line_height = after(i).starts_with('/') && i + 1 < words.size();
      const std::string_view family = after(has_line_height ? i + 1 : i);
      if (family.empty()) break;
      longhands.push_back({"font-size", word});
      longhands.push_back({"font-family", std::string(family)});
      return longhands;
    }
  }
  return {};
}

Declarations expand_offset(std::string_view value) {
  Declarations longhands{{"offset-path", "none"}, {"offset-distance", "0"}, {"offset-rotate", ""}};
  for (const std::string_view word : words_of(value)) {
    const std::optional<Quantity> number = parse_quantity(word);
    if (number && number->is_length()) {
      longhands[1].value = word;
    } else if (!number && word.ends_with(')')) {
      longhands[0].value = word;
    } else {
      (longhands[2].value += word) += ' ';
    }
  }
  return longhands;
}

}  // namespace

std::optional<Declarations> expand_shorthand(std::string_view name, std::string_view value) {
  const auto as = [&](const char* longhand) { return Declaration{longhand, std::string(value)}; };
  if (name == "animation") return expand_animation(value);
  if (name == "font") return expand_font(value);
  if (name == "offset") return expand_offset(value);
  if (name == "marker") return {{as("marker-start"), as("marker-mid"), as("marker-end")}};
  if (name == "background")
    return {{as(parse_color(value) ? "background-color" : "background-image")}};
  if (name == "text-decoration-line") return {{as("text-decoration")}};
  if (name == "font-variant-caps") return {{as("font-variant")}};
  if (name == "white-space-collapse") return {{as("white-space")}};
  if (name == "mask-image") return {{as("mask")}};
  return std::nullopt;
}

bool would_show(std::string_view name, std::string_view value) {
  if (name == "mask-composite" && trimmed(value) == "add") return false;  // Its default.
  return is_one_of(name,
                   "background-image backdrop-filter text-shadow inline-size shape-inside clip "
                   "font-size-adjust font-variation-settings perspective zoom offset-anchor "
                   "animation-composition animation-timeline kernelUnitLength text-orientation "
                   "glyph-orientation-vertical text-decoration-style backface-visibility "
                   "mask-composite") &&
         !is_one_of(trimmed(value),
                    "none normal auto initial inherit unset 0 1 mixed solid replace visible") &&
         !value.empty();
}

}  // namespace gnomon::svg
