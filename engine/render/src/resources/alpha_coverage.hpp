#pragma once

#include <algorithm>
#include <cmath>

#include "gnomon/core/size.hpp"

namespace gnomon::detail {

/// How far a mipmap's alpha is the share of opaque texels, from 0 to 1. It is 1 for leaves and
/// wire, whose texels are either opaque or clear, and 0 for an even veil or a slow gradient. It
/// compares the variance within blocks of 8×8 texels with the most that their means allow.
template <class Texels>
float alpha_hardness(Texels&& texels, Size size) {
  constexpr int side = 8;
  constexpr int most_blocks = 64;  // Along each side. More would only take longer.
  const auto stride = [&](int length) { return std::max(int{side}, length / most_blocks); };
  double variance = 0;
  double greatest = 0;
  for (int top = 0; top < size.height; top += stride(size.height)) {
    for (int left = 0; left < size.width; left += stride(size.width)) {
      double sum = 0;
      double squares = 0;
      for (int i = 0; i < side * side; ++i) {
        // Blocks lie across the multiples of 8, where drawn shapes like to have their edges.
        const int x = (left + 3 + i % side) % size.width;
        const double alpha = texels.at(x, (top + 3 + i / side) % size.height).a / 255.0;
        sum += alpha / (side * side);
        squares += alpha * alpha / (side * side);
      }
      variance += squares - sum * sum;
      greatest += sum - sum * sum;
    }
  }
  // Smoothed edges leave a hard texture a little short of 1.
  return greatest > 1e-6 ? std::min(1.1 * std::sqrt(std::max(variance, 0.0) / greatest), 1.0) : 1;
}

}  // namespace gnomon::detail
