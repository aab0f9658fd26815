// Up to three expressions, with form feeds between, on properties of a small rig. Each one's first
// byte picks the property.
#include <cstdlib>

#include "gnomon/core/image.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/lottie/rasterizer.hpp"

#include "../support/lottie_rig.hpp"
#include "fuzz.hpp"

void try_input(std::string_view input) {
  using namespace gnomon;
  static const std::string rig = detail::read_file(TESTS "/lottie/files/rig.json");
  std::vector<std::string_view> kinds{"number", "vector", "path", "color", "count", "text", "link"};
  std::string text = rig;
  for (int i = 0; i < 3; ++i) {
    const std::string_view part = take_part(input);
    if (part.empty()) break;
    const auto kind = kinds.begin() + static_cast<unsigned char>(part[0] - '0') % kinds.size();
    text = test::with_expression(text, *kind, part.substr(1));
    kinds.erase(kind);
  }
  const Lottie lottie = parse_lottie(
      text, "fuzz", {.limits = {.nodes = 500, .vertices = 20'000, .expression_steps = 200'000}});
  try {
    LottieRasterizer rasterizer(lottie);
    Image kept({16, 16});
    for (const double frame : {3.0, 35.5}) {
      rasterizer.draw(view_of(kept), frame, {.target_is_unchanged = true});
    }
    Image fresh(kept.size);
    LottieRasterizer(lottie).draw(view_of(fresh), 35.5);
    if (!(kept == fresh)) std::abort();
  } catch (const Error& error) {
    fail_after_loading(error);
  }
}
