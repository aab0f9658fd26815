#pragma once

#include <mutex>

#include "rasterizer.hpp"

namespace gnomon::detail {

/// Keeps the coverage of each shape of a picture for the next. All of it lies in two arrays, which
/// are closed up when shapes go: what stays the same sinks to the front and is not moved again.
class CoverageCache {
 public:
  using Id = std::uint32_t;
  struct Lookup {
    Id id;
    bool is_new;  ///< The caller must `store` its coverage.
  };

  /// A picture calls these in order. At most `shape_count` keys may be found.
  void begin_picture(std::size_t shape_count);
  Lookup find(std::uint64_t key);
  void drop_unused();
  /// Several threads may store at once.
  void store(Id id, const Coverage& coverage);
  Coverage get(Id id) const;

  std::size_t memory() const;

 private:
  struct Entry {
    std::uint64_t key = 0;
    std::size_t first_run = 0;
    std::size_t run_count = 0;
    std::size_t first_tile = 0;
    std::size_t tile_count = 0;
    bool used = false;
    bool stored = false;
  };
  static constexpr Id no_entry = ~0U;

  Id& slot_for(std::uint64_t key);

  std::vector<Entry> entries_;  ///< The stored ones are in the order of their data.
  std::vector<Id> slots_;       ///< An open-addressed index of `entries_`.
  std::vector<TileRun> runs_;
  std::vector<AlphaTile> tiles_;
  std::mutex mutex_;
};

}  // namespace gnomon::detail
