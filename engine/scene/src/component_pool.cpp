#include "gnomon/scene/detail/component_pool.hpp"

#include <mutex>
#include <typeindex>

namespace gnomon::detail {

ComponentPool::Pin::~Pin() {
  --pool_.pins_;
  pool_.destroy_released();
}

std::uint32_t ComponentPool::attach_new(std::uint32_t node) {
  if (vacant_.empty()) {
    vacant_.push_back(slot_count());
    owners_.push_back(no_index);
  }
  const std::uint32_t slot = vacant_.back();
  vacant_.pop_back();
  owners_[slot] = node;
  point_at(node, slot);
  return slot;
}

void ComponentPool::attach_shared(std::uint32_t node, std::uint32_t slot) {
  if (slot_of(node) == slot) return;
  detach(node);
  sharers_[slot].insert(node);
  point_at(node, slot);
}

void ComponentPool::detach(std::uint32_t node) {
  const std::uint32_t slot = slot_of(node);
  if (slot == no_index) return;
  slot_of_node_[node] = no_index;

  const auto shared = sharers_.find(slot);
  if (shared == sharers_.end()) {
    owners_[slot] = no_index;
    released_.push_back(slot);
    destroy_released();
    return;
  }
  std::set<std::uint32_t>& others = shared->second;
  if (owners_[slot] == node) node = owners_[slot] = *others.begin();
  others.erase(node);
  if (others.empty()) sharers_.erase(shared);
}

void ComponentPool::point_at(std::uint32_t node, std::uint32_t slot) {
  if (node >= slot_of_node_.size()) slot_of_node_.resize(node + 1, no_index);
  slot_of_node_[node] = slot;
}

void ComponentPool::destroy_released() {
  while (pins_ == 0 && !released_.empty()) {
    const std::uint32_t slot = released_.back();
    released_.pop_back();
    destroy(slot);
    vacant_.push_back(slot);
  }
}

std::size_t register_component_type(const std::type_info& type) {
  static std::mutex mutex;
  static std::map<std::type_index, std::size_t> numbers;
  const std::scoped_lock lock(mutex);
  return numbers.try_emplace(type, numbers.size()).first->second;
}

}  // namespace gnomon::detail
