#pragma once

#include <algorithm>
#include <chrono>
#include <fstream>
#include <vector>

#include <unistd.h>

namespace gnomon::bench {

template <class Work>
double milliseconds(Work&& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

/// Of `runs` calls, after two that warm the caches and compile the shaders.
template <class Work>
double median_milliseconds(int runs, Work&& work) {
  work();
  work();
  std::vector<double> times(runs);
  for (double& time : times) time = milliseconds(work);
  return median(std::move(times));
}

/// The memory that the process holds now.
inline double resident_bytes() {
  double reserved_pages = 0;
  double resident_pages = 0;
  std::ifstream("/proc/self/statm") >> reserved_pages >> resident_pages;
  return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace gnomon::bench
