#include "blur.hpp"

#include <complex>

#include "memory.hpp"
#include "parallel.hpp"

namespace gnomon::detail {
namespace {

/// Below this, samples of a Gaussian are too few to keep its centre where it belongs.
constexpr float least_recursive_sigma = 0.65F;

/// Three taps with the Gaussian's variance, moved by linear interpolation.
BlurFilter narrow_filter(float sigma, float shift) {
  const float side = sigma * sigma / 2;
  const float middle = 1 - 2 * side;
  const float stay = 1 - shift;
  return {.taps = {side * shift, middle * shift + side * stay, middle * stay + side * shift,
                   side * stay}};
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

void blur_axis(const Plane& source, float offset, float sigma, bool alpha_only, const Plane& target,
               const Kernels& kernels, int threads) {
  const float whole = std::floor(offset);
  const BlurFilter filter = sigma < least_recursive_sigma ? narrow_filter(sigma, offset - whole)
                                                          : recursive_filter(sigma, offset - whole);
  const auto blur_strip = [&](int strip) {
    thread_local std::vector<float> sums;
    thread_local std::vector<Pixel> pixels;
    grow(sums, target.size.width * tile_width);
    grow(pixels, target.size.width * tile_width);
    kernels.blur_and_transpose(source, strip * tile_width, -static_cast<int>(whole), filter,
                               alpha_only, target, sums.data(), pixels.data());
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

std::size_t Blur::memory() const { return bytes_held(transposed_); }

}  // namespace gnomon::detail
