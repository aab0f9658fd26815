#pragma once

#include <cstddef>
#include <functional>

namespace gnomon::test {

/// How often `work` calls operator new on this thread. A program that uses it lists
/// allocations.cpp among its sources, since that replaces the operator.
std::size_t allocations_in(const std::function<void()>& work);

}  // namespace gnomon::test
