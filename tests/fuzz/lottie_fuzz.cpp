// From a file's bytes to pixels.
#include <cstdlib>
#include <random>
#include <string>

#include "gnomon/core/image.hpp"
#include "gnomon/lottie/rasterizer.hpp"

#include "fuzz.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

/// Most changes to bytes only break the JSON, so two times in three a number is replaced instead.
// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  constexpr const char* numbers[] = {"0",
                                     "1",
                                     "2",
                                     "3",
                                     "4",
                                     "5",
                                     "-1",
                                     "0.5",
                                     "100",
                                     "-100",
                                     "5000",
                                     "1e6",
                                     "1e-30",
                                     "1e15",
                                     "3e38",
                                     "-3e38",
                                     "null",
                                     "[]",
                                     R"([{"t":0,"s":[0,0]},{"t":9,"s":[1e4,-50]}])"};
  std::minstd_rand random(seed);
  std::string text(data, data + size);
  const std::size_t start = text.find_first_of("-0123456789", random() % (size + 1));
  if (start == std::string::npos || random() % 3 == 0) return LLVMFuzzerMutate(data, size, room);
  text.replace(start, text.find_first_not_of("-.e0123456789", start) - start,
               numbers[random() % std::size(numbers)]);
  return text.copy(reinterpret_cast<char*>(data), room);
}

void try_input(std::string_view input) {
  using namespace gnomon;
  // A hundredth of the usual limits, since sanitizers make everything slow and large.
  const LottieLimits limits{.elements = 5000,
                            .vertices = 50'000,
                            .image_pixels = 500'000,
                            .frame = {80'000, 8'000'000, 300'000, 10'000}};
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
