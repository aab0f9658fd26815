// From a file's bytes to pixels.
#include <cstdlib>

#include "gnomon/core/image.hpp"
#include "gnomon/lottie/rasterizer.hpp"

#include "fuzz.hpp"
#include "json_mutator.hpp"

void try_input(std::string_view input) {
  using namespace gnomon;
  // A hundredth of the usual limits, since sanitizers make everything slow and large.
  const LottieLimits limits{.nodes = 5000,
                            .vertices = 50'000,
                            .image_pixels = 500'000,
                            .raster = {80'000, 8'000'000, 300'000, 10'000},
                            .expression_steps = 200'000};
  const Lottie lottie = parse_lottie(input, "fuzz", {.limits = limits});
  lottie.keypaths();
  LottieRasterizer rasterizer(lottie);
  Image kept({40, 24});
  for (const double frame : {0.0, 5.5})
    rasterizer.draw(view_of(kept), frame, {.target_is_unchanged = true});
  Image fresh(kept.size);
  LottieRasterizer(lottie).draw(view_of(fresh), 5.5);
  if (!(kept == fresh)) std::abort();
}
