#include "coverage_cache.hpp"

#include <bit>

#include "memory.hpp"

namespace gnomon::detail {
namespace {

/// Moves `count` items from `first` down to `end`, and advances both.
template <class Item>
void close_up(std::vector<Item>& items, std::size_t& first, std::size_t count, std::size_t& end) {
  if (count > 0 && first != end) {
    std::copy(items.begin() + first, items.begin() + first + count, items.begin() + end);
  }
  first = end;
  end += count;
}

}  // namespace

CoverageCache::Id& CoverageCache::slot_for(std::uint64_t key) {
  for (std::size_t index = key;; ++index) {
    Id& slot = slots_[index & (slots_.size() - 1)];
    if (slot == no_entry || entries_[slot].key == key) return slot;
  }
}

void CoverageCache::begin_picture(std::size_t shape_count) {
  std::erase_if(entries_, [](const Entry& entry) { return !entry.stored; });
  const auto by_place = [](const Entry& a, const Entry& b) { return a.first_run < b.first_run; };
  if (!std::is_sorted(entries_.begin(), entries_.end(), by_place)) {
    std::sort(entries_.begin(), entries_.end(), by_place);
  }
  // Room for two pictures of the largest size, so that looping back to the start needs no more.
  entries_.reserve(std::bit_ceil(2 * shape_count));
  slots_.assign(std::bit_ceil(2 * entries_.capacity()), no_entry);
  for (Id id = 0; id < entries_.size(); ++id) {
    entries_[id].used = false;
    slot_for(entries_[id].key) = id;
  }
}

CoverageCache::Lookup CoverageCache::find(std::uint64_t key) {
  Id& slot = slot_for(key);
  const bool is_new = slot == no_entry;
  if (is_new) {
    slot = entries_.size();
    entries_.push_back({.key = key});
  }
  entries_[slot].used = true;
  return {slot, is_new};
}

void CoverageCache::drop_unused() {
  std::size_t run_end = 0;
  std::size_t tile_end = 0;
  for (Entry& entry : entries_) {
    entry.stored = entry.stored && entry.used;
    if (!entry.stored) continue;
    close_up(runs_, entry.first_run, entry.run_count, run_end);
    close_up(tiles_, entry.first_tile, entry.tile_count, tile_end);
  }
  runs_.resize(run_end);
  tiles_.resize(tile_end);
}

void CoverageCache::store(Id id, const Coverage& coverage) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[id];
  entry.first_run = runs_.size();
  entry.run_count = coverage.runs.size();
  entry.first_tile = tiles_.size();
  entry.tile_count = coverage.tiles.size();
  runs_.insert(runs_.end(), coverage.runs.begin(), coverage.runs.end());
  tiles_.insert(tiles_.end(), coverage.tiles.begin(), coverage.tiles.end());
  entry.stored = true;
}

Coverage CoverageCache::get(Id id) const {
  const Entry& entry = entries_[id];
  return {std::span(runs_).subspan(entry.first_run, entry.run_count),
          std::span(tiles_).subspan(entry.first_tile, entry.tile_count)};
}

std::size_t CoverageCache::memory() const { return bytes_held(entries_, slots_, runs_, tiles_); }

}  // namespace gnomon::detail
