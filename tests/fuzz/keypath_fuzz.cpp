// A keypath and, after a form feed, a text to put there.
#include "gnomon/core/image.hpp"
#include "gnomon/lottie/rasterizer.hpp"

#include "fuzz.hpp"

void try_input(std::string_view input) {
  using namespace gnomon;
  static const Lottie lottie = load_lottie(TESTS "/lottie/files/named.json");
  constexpr std::size_t properties = static_cast<int>(LottieProperty::shadow_softness) + 1;
  const std::string_view keypath = take_part(input);
  LottieOverrides overrides(lottie);
  if (input.empty()) {
    const std::array<KeypathValue, properties> values{
        Color(), 0.5F, 2.0F, Vec2(1), Vec2(2), Vec2(3), 9_deg, Color(), 0.5F, 9_deg, 2.0F, 3.0F};
    const std::size_t property = keypath.size() % properties;
    overrides.set_value(keypath, static_cast<LottieProperty>(property), values.at(property));
  } else {
    overrides.set_text(keypath, input);
  }
  LottieRasterizer rasterizer(lottie);
  rasterizer.set_overrides(overrides);
  Image image({16, 16});
  rasterizer.draw(view_of(image), 0);
}
