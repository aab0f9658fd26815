#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <typeinfo>
#include <vector>

#include "gnomon/core/time.hpp"

namespace gnomon {
class Node;
}

namespace gnomon::detail {

inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

/// Which nodes use which components of one type. Each component sits in a numbered slot.
class ComponentPool {
 public:
  /// While a pin lives, released components are not destroyed: users' code that runs on a
  /// component may remove its node, or end its scene.
  class Pin {
   public:
    explicit Pin(ComponentPool& pool) : pool_(pool) { ++pool_.pins_; }
    Pin(const Pin&) = delete;
    Pin& operator=(const Pin&) = delete;
    ~Pin();

   private:
    ComponentPool& pool_;
  };

  virtual ~ComponentPool() = default;
  /// Destroys the pool now, or with its last pin.
  static void discard(std::unique_ptr<ComponentPool> pool);

  std::uint32_t slot_of(std::uint32_t node) const {
    return node < slot_of_node_.size() ? slot_of_node_[node] : no_index;
  }
  std::uint32_t slot_count() const { return static_cast<std::uint32_t>(owners_.size()); }
  /// One of the nodes that use the slot, or no_index if it is vacant.
  std::uint32_t owner_of(std::uint32_t slot) const { return owners_[slot]; }

  template <class Visit>
  void for_each_user(std::uint32_t slot, Visit visit) const {
    if (owners_[slot] == no_index) return;
    visit(owners_[slot]);
    if (const auto others = sharers_.find(slot); others != sharers_.end()) {
      for (const std::uint32_t node : others->second) visit(node);
    }
  }

  /// Gives `node`, which has no component of this type, a vacant slot.
  std::uint32_t attach_new(std::uint32_t node);
  void attach_shared(std::uint32_t node, std::uint32_t slot);
  void detach(std::uint32_t node);

  virtual bool advances() const = 0;
  virtual void advance(std::uint32_t slot, const Node& owner, Seconds delta) = 0;

 private:
  virtual void destroy(std::uint32_t slot) = 0;
  void point_at(std::uint32_t node, std::uint32_t slot);
  void destroy_released();

  std::vector<std::uint32_t> slot_of_node_;
  std::vector<std::uint32_t> owners_;
  std::map<std::uint32_t, std::set<std::uint32_t>> sharers_;  // The users besides the owner.
  std::vector<std::uint32_t> released_;
  std::vector<std::uint32_t> vacant_;
  int pins_ = 0;
  std::unique_ptr<ComponentPool>
      discarded_;  // Owns this pool from `discard` until the last pin goes.
};

template <class T>
concept Advances = requires(T& component, const Node& node) {
  component.advance(node, Seconds());
};

template <class T>
class PoolOf final : public ComponentPool {
 public:
  static std::unique_ptr<ComponentPool> make() { return std::make_unique<PoolOf>(); }

  T& at(std::uint32_t slot) { return *values_[slot]; }
  T* of_node(std::uint32_t node) {
    const std::uint32_t slot = slot_of(node);
    return slot == no_index ? nullptr : &at(slot);
  }

  void store(std::uint32_t node, T&& component) {
    const std::uint32_t slot = slot_of(node) == no_index ? attach_new(node) : slot_of(node);
    if (slot == values_.size()) values_.emplace_back();
    values_[slot].emplace(std::move(component));
  }

  bool advances() const override { return Advances<T>; }
  void advance(std::uint32_t slot, const Node& owner, Seconds delta) override {
    if constexpr (Advances<T>) at(slot).advance(owner, delta);
  }

 private:
  void destroy(std::uint32_t slot) override { values_[slot].reset(); }

  std::deque<std::optional<T>> values_;  // A deque, so that growth moves no component.
};

/// A small number for each component type, the same in every scene and shared library.
std::size_t register_component_type(const std::type_info& type);

template <class T>
std::size_t component_type() {
  static const std::size_t number = register_component_type(typeid(T));
  return number;
}

}  // namespace gnomon::detail
