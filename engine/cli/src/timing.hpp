#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "gnomon/core/size.hpp"

namespace gnomon::cli {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// Interpolates between the nearest two, so the median of an even count is their mean.
double quantile(std::vector<double> values, double share);

/// The JSON members that `bench` prints for scenes and artwork alike, without braces.
std::string timing_members(const std::vector<double>& frame_ms, Size size);

}  // namespace gnomon::cli
