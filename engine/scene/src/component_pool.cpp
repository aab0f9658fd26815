#include "gnomon/scene/detail/component_pool.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/scene/internal/graph.hpp"

namespace gnomon::detail {
namespace {

std::mutex known_types_mutex;

std::vector<const std::type_info*>& known_types() {
  static std::vector<const std::type_info*> types;
  return types;
}

}  // namespace

ComponentPool::Pin::~Pin() {
  if (pool_.pins_ == 1) pool_.destroy_released();  // Still pinned, as destructors are users' code.
  if (--pool_.pins_ == 0) std::exchange(pool_.discarded_, nullptr);
}

void ComponentPool::discard(std::unique_ptr<ComponentPool> pool) {
  if (!pool || pool->pins_ == 0) return;
  ComponentPool& pinned = *pool;
  pinned.discarded_ = std::move(pool);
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
    const Pin pin(*this);
    released_.push_back(slot);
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
  while (!released_.empty()) {
    const std::uint32_t slot = released_.back();
    released_.pop_back();
    destroy(slot);
    vacant_.push_back(slot);
  }
}

std::size_t register_component_type(const std::type_info& type) {
  const std::scoped_lock lock(known_types_mutex);
  std::vector<const std::type_info*>& types = known_types();
  const std::size_t number =
      std::ranges::find_if(types, [&](const auto* known) { return *known == type; }) -
      types.begin();
  if (number == types.size()) types.push_back(&type);
  return number;
}

std::string component_type_name(std::size_t type) {
  const std::scoped_lock lock(known_types_mutex);
  return type_name(*known_types().at(type));
}

}  // namespace gnomon::detail
