#include "blur.hpp"

#include <complex>
#include <utility>

#include "memory.hpp"
#include "parallel.hpp"
#include "scratch.hpp"

namespace gnomon::detail {
namespace {

/// Below this, samples of a Gaussian are too few to keep its centre where it belongs.
constexpr float least_sampled_sigma = 0.65F;
/// From these on, the recursive filter is the faster. It takes each channel by itself.
constexpr float least_recursive_sigma = 3.3F;
constexpr float least_recursive_alpha_sigma = 1.3F;

/// Samples of the Gaussian or, for a small σ, three taps with its variance that are moved by linear
/// interpolation.
BlurFilter direct_filter(float sigma, float shift) {
  BlurFilter filter;
  constexpr int count = filter.taps.size();
  const auto tent = [&](float x) { return std::max(1 - std::abs(x), 0.0F); };
  std::array<float, count> weights{};
  float total = 0;
  for (int i = 0; i < count; ++i) {
    const int tap = i - count / 2;
    const float x = static_cast<float>(tap) + shift;
    const float side = sigma * sigma / 2;
    total += weights[i] = sigma < least_sampled_sigma
                              ? tent(x) * (1 - 2 * side) + (tent(x - 1) + tent(x + 1)) * side
                              : std::exp(-x * x / (4 * side));
  }
  // Rounding the running sum keeps the total at 256, and a blurred edge within half a level.
  float sum = 0;
  long before = 0;
  for (int i = 0; i < count && before < 256; ++i) {
    const long rounded = std::lround((sum += weights[i]) / total * 256);
    if (rounded == 0) continue;
    if (filter.tap_count == 0) filter.first_tap = i - count / 2;
    filter.taps[filter.tap_count++] = rounded - std::exchange(before, rounded);
  }
  return filter;
}

/// Deriche, "Recursively implementing the Gaussian and its derivatives" (1993), fits each half of
/// the bell with two damped oscillations: g(x) = Re Σ weight exp(rate |x| / σ). Each is one complex
/// multiplication a pixel, and sampling them off the pixel centres shifts the picture for free.
BlurFilter recursive_filter(float sigma, float shift) {
  using Complex = std::complex<double>;
  constexpr Complex weights[] = {{1.680, -3.735}, {-0.6803, 0.2598}};
  constexpr Complex rates[] = {{-1.783, 0.6318}, {-1.723, 1.997}};
  const auto to_vec2 = [](Complex z) { return Vec2(z.real(), z.imag()); };

  BlurFilter filter{.recursive = true};
  double total = 0;
  for (std::size_t i = 0; i < filter.poles.size(); ++i) {
    const Complex rate = rates[i] / double{sigma};
    const Complex decay = std::exp(rate);
    const Complex forward = weights[i] * std::exp(rate * (1.0 - shift));
    const Complex backward = weights[i] * std::exp(rate * double{shift});
    total += ((forward + backward) / (1.0 - decay)).real();
    filter.poles[i] = {to_vec2(decay), to_vec2(forward), to_vec2(backward)};
  }
  for (BlurFilter::Pole& pole : filter.poles) {
    pole.forward_gain /= total;
    pole.backward_gain /= total;
  }
  return filter;
}

struct StripMemory {
  std::vector<float> sums;
  std::vector<Pixel> pixels;
};

void blur_axis(const Plane& source, float offset, float sigma, bool alpha_only, const Plane& target,
               const Kernels& kernels, int threads) {
  const float whole = std::floor(offset);
  const BlurFilter filter =
      sigma < (alpha_only ? least_recursive_alpha_sigma : least_recursive_sigma)
          ? direct_filter(sigma, offset - whole)
          : recursive_filter(sigma, offset - whole);
  const auto blur_strip = [&](int strip) {
    Scratch<StripMemory> memory;
    grow(memory->sums, target.size.width * tile_width);
    grow(memory->pixels, target.size.width * tile_width);
    kernels.blur_and_transpose(source, strip * tile_width, -static_cast<int>(whole), filter,
                               alpha_only, target, memory->sums.data(), memory->pixels.data());
  };
  const bool large = target.size.area() >= (alpha_only ? 1U << 18U : 1U << 16U);
  in_parallel(source.size.width / tile_width, large ? threads : 1, blur_strip);
}

}  // namespace

void Blur::apply(const Plane& source, Vec2 offset, Vec2 sigma, bool alpha_only, const Plane& target,
                 const Kernels& kernels, int threads) {
  const Size size{target.size.height, source.size.width};
  grow(transposed_, size.area());
  const Plane between{transposed_.data(), size};
  blur_axis(source, offset.y, sigma.y, alpha_only, between, kernels, threads);
  blur_axis(between, offset.x, sigma.x, alpha_only, target, kernels, threads);
}

void Blur::apply_reduced(const Plane& source, Vec2 offset, Vec2 sigma, bool alpha_only,
                         int reduction, const Plane& target, const Kernels& kernels, int threads) {
  if (reduction == 1) return apply(source, offset, sigma, alpha_only, target, kernels, threads);
  const Size size = blurred_size(source.size, reduction);
  grow(reduced_, size.area());
  const Plane reduced{reduced_.data(), size};
  kernels.reduce(source, reduction, reduced);
  // Averaging and bilinear enlarging blur too, with a variance of 1/12 and 1/6 of a reduced pixel.
  const auto factor = static_cast<float>(reduction);
  const Vec2 rest = glm::sqrt(sigma * sigma / (factor * factor) - 0.25F);
  apply(reduced, offset / factor + 1.0F, rest, alpha_only, target, kernels, threads);
}

std::size_t Blur::memory() const { return bytes_held(transposed_, reduced_); }

}  // namespace gnomon::detail
