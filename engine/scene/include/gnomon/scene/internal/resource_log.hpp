#pragma once

#include <cstdint>
#include <vector>

namespace gnomon::detail {

/// Follows the log of watched resources that changed or ended, so that a renderer need not ask
/// each of them in each frame. Any number of readers may follow it, on any threads.
class ResourceLogReader {
 public:
  /// Starts at the log's end.
  ResourceLogReader();

  /// The ids since the last call, perhaps with repeats. Null if the log does not reach back that
  /// far: then any resource may have changed.
  const std::vector<std::uint64_t>* read();

 private:
  std::uint64_t cursor_ = 0;
  std::vector<std::uint64_t> ids_;
};

}  // namespace gnomon::detail
