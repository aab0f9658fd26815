#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The few attribute and CSS values that the rewriting has to read. librsvg reads the rest.
namespace gnomon::svg {

std::string_view trimmed(std::string_view text);
/// Of ASCII letters alone, in any locale.
std::string in_lower_case(std::string_view text);
/// The parts between white space and commas.
std::vector<std::string_view> words(std::string_view text);

/// The properties whose value may be a reference to an element.
inline constexpr const char* referring_properties[] = {"fill",         "stroke",     "clip-path",
                                                       "mask",         "filter",     "marker",
                                                       "marker-start", "marker-mid", "marker-end"};

struct Declaration {
  std::string_view name;
  std::string_view value;
};
/// Each `name: value` of a `style` attribute or of a style sheet.
std::vector<Declaration> declarations(std::string_view css);

/// In pixels. A percentage is of `whole`, and is nothing without it.
std::optional<float> parse_length(std::string_view text, std::optional<float> whole = {});

/// The numbers that `text` starts with.
struct NumberList {
  std::vector<float> values;
  bool complete = false;  ///< Nothing else follows.
};
NumberList read_numbers(std::string_view text);

/// "a" for `url(#a)`; empty for anything but a reference into the same file.
std::string id_in_url(std::string_view value);

/// `name` as a CSS identifier, whatever characters it has.
std::string escape_identifier(std::string_view name);

}  // namespace gnomon::svg
