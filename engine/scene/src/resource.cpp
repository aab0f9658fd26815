#include "gnomon/scene/resource.hpp"

#include <atomic>

namespace gnomon::detail {
namespace {

std::atomic<std::uint64_t> revision_counter{0};

}  // namespace

std::uint64_t next_revision() { return ++revision_counter; }
std::uint64_t latest_revision() { return revision_counter; }

}  // namespace gnomon::detail
