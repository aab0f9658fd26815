#pragma once

#include <bitset>
#include <span>
#include <vector>

#include "array_flight.hpp"

namespace gnomon::detail {

/// Items that started together. Those that leave form a cohort of their own, so that later changes
/// neither restart nor prolong their exit.
struct Cohort {
  std::size_t count = 0;
  std::vector<DataKey> keys;  ///< Empty if each item's key is its index.
  std::vector<Column> columns;
  /// Of leaving items: their values in the data, for a key that returns. Null where they had none
  /// of their own.
  std::vector<SharedFloats> data;

  DataKey key(std::size_t item) const { return keys.empty() ? item : keys[item]; }
  bool moving() const;
};

/// The state behind an AnimatedSet. Each change is built in full before any of it is kept.
///
/// A new target captures the items' values and velocities here on the CPU. Checking and bounding
/// the new values is such a pass already, and this way one state serves every renderer, and any
/// number of changes between two frames.
class ItemTable {
 public:
  explicit ItemTable(std::span<const AttributeSpec> specs);

  Attribute& attribute(int index) { return attributes_[index]; }
  const Cohort& items() const { return live_; }
  bool visible() const { return visible_; }
  bool moving() const;

  using Transitions = std::vector<Transition>;
  /// For each attribute its own, or else `shared` without its callbacks.
  Transitions transitions_for(const Transition& shared) const;

  void assign(std::span<const DataKey> keys, std::span<const AttributeValues> values,
              const Transition& transition, const Transitions& transitions);
  /// `values` null: every item gets `uniform`.
  void set_attribute(int index, const SharedFloats& values, Vec4 uniform,
                     const std::optional<Transition>& transition);
  std::array<float*, 4> begin_refill(std::size_t most);
  void end_refill(std::size_t count);
  void clear(const Transition& transition);
  void set_visible(bool visible, const Transition& transition);

  bool advance(Seconds delta, DueCallbacks& due);
  std::span<const ItemBatch> batches() const { return batches_; }

 private:
  struct Place {
    const Cohort* cohort = nullptr;
    std::uint32_t item = 0;
  };
  /// For each attribute, whether a change leaves it out.
  using LeftOut = std::bitset<ItemBatch::max_attributes>;

  /// Replaces the items by `next`, whose columns are at rest, matching them by key.
  void regroup(Cohort next, bool visible, const Transitions& transitions, LeftOut left_out);
  Column carried_over(int index, const Cohort& next) const;
  Column retargeted(int index, Column next, const Transition& transition) const;
  void enter(int index, Cohort& next, std::span<const Place> places,
             const Transition& transition) const;
  Cohort exit(std::span<const std::uint32_t> items, const Transitions& transitions) const;
  void forget_leaving(int index);
  void time_whole_change(const Transition& transition);
  void publish();

  std::vector<Attribute> attributes_;
  Cohort live_;
  std::vector<Cohort> leaving_;
  bool visible_ = true;
  Flight whole_change_;  // Carries the callbacks of a transition that all attributes share.
  DueCallbacks due_;
  std::vector<ItemBatch> batches_;
  std::array<std::shared_ptr<std::vector<float>>, 4> refilled_;
  std::uint64_t refills_ = 0;
};

}  // namespace gnomon::detail
