// The limits and the rewriting. After a form feed comes the id of an element to draw alone.
#include "gnomon/svg/svg.hpp"

#include "fuzz.hpp"

void try_input(std::string_view input) {
  const std::string_view text = take_part(input);
  gnomon::parse_svg(text, "fuzz", {std::string(input), {.unpacked_bytes = 300'000, .nodes = 1000}});
}
