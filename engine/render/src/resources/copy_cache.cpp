#include "resources/copy_cache.hpp"

#include <cassert>

namespace gnomon::detail {

std::shared_ptr<GpuCopy> CopyCache::use(std::uint64_t key, Entry& entry) {
  std::shared_ptr<GpuCopy> users = entry.users.lock();
  if (users) return users;
  leave_unused(entry);
  entry.users = users =
      std::shared_ptr<GpuCopy>(entry.copy.get(), [this, key, &entry](GpuCopy* copy) {
        if (entry.resource.expired()) return erase(key);
        entry.place = unused_.insert(unused_.end(), {key, copy->bytes()});
        unused_bytes_ += unused_.back().bytes;
      });
  return users;
}

void CopyCache::leave_unused(Entry& entry) {
  if (!entry.place) return;
  unused_bytes_ -= (*entry.place)->bytes;
  unused_.erase(*entry.place);
  entry.place.reset();
}

void CopyCache::erase(std::uint64_t key) {
  Entry& entry = entries_.at(key);
  assert(entry.users.expired());
  leave_unused(entry);
  entries_.erase(key);
}

void CopyCache::retire() {
  const auto erase_if_gone = [&](std::uint64_t key) {
    const auto found = entries_.find(key);
    if (found != entries_.end() && found->second.place && found->second.resource.expired())
      erase(key);
  };
  if (const std::vector<std::uint64_t>* ids = log_.read()) {
    for (const std::uint64_t id : *ids) {
      for (std::uint64_t form = 0; form < forms; ++form) erase_if_gone(id * forms + form);
    }
  } else {
    for (auto next = unused_.begin(); next != unused_.end();) erase_if_gone(next++->key);
  }
  while (unused_bytes_ > budget_) erase(unused_.front().key);
}

}  // namespace gnomon::detail
