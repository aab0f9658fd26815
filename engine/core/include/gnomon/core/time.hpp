#pragma once

#include <chrono>

namespace gnomon {

/// Every duration in the API. `600ms` and `2s` convert to it.
using Seconds = std::chrono::duration<double>;

inline namespace literals {
using namespace std::chrono_literals;
}

}  // namespace gnomon
