#include "item_table.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "gnomon/core/internal/require.hpp"

#include "key_index.hpp"

namespace gnomon::detail {
namespace {

bool same_target(const Column& a, const Column& b) {
  if (a.filled != b.filled) return false;
  return a.filled ? a.state.uniform == b.state.uniform : *a.state.to == *b.state.to;
}

/// The items of a leaving cohort that go on leaving.
Cohort part_of(const Cohort& cohort, std::span<const std::uint32_t> items) {
  if (items.size() == cohort.count) return cohort;
  Cohort part{items.size(), {}, cohort.columns, cohort.data};
  for (const std::uint32_t item : items) part.keys.push_back(cohort.key(item));
  for (std::size_t i = 0; i < part.columns.size(); ++i) {
    part.columns[i].keep(items);
    part.data[i] = gather(part.data[i], part.columns[i].state.width, items);
  }
  return part;
}

}  // namespace

bool Cohort::moving() const { return std::ranges::any_of(columns, &Column::running); }

ItemTable::ItemTable(std::span<const AttributeSpec> specs) {
  for (const AttributeSpec& spec : specs) {
    attributes_.push_back(Attribute::with_defaults(spec));
    live_.columns.push_back(Column::resting(spec.width, spec.initial));
  }
}

bool ItemTable::moving() const {
  return live_.moving() || !leaving_.empty() || whole_change_.running();
}

void ItemTable::assign(std::span<const DataKey> keys, std::span<const AttributeValues> values,
                       const Transition& transition, const Transitions& transitions) {
  Cohort next{keys.size(), {keys.begin(), keys.end()}};
  std::string_view counted = "keys";
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!values[i].floats) continue;
    const AttributeSpec& spec = attributes_[i].spec;
    const std::size_t count = values[i].floats->size() / spec.width;
    if (next.count != 0 && count != next.count)
      throw_unequal(spec.name, count, counted, next.count);
    next.count = count;
    counted = spec.name;
  }
  if (keys.empty() && next.count == live_.count) next.keys = live_.keys;
  if (next.keys.empty() && next.count > 0 && !live_.keys.empty()) {
    std::vector<DataKey> old_keys =
        std::exchange(live_.keys, {});  // Items are then matched by index.
    try {
      return assign(keys, values, transition, transitions);
    } catch (...) {
      live_.keys = std::move(old_keys);
      throw;
    }
  }
  const bool same_items = next.count == live_.count && next.keys == live_.keys;
  LeftOut left_out;
  for (int i = 0; i < std::ssize(values); ++i) {
    const Column& old = live_.columns[i];
    left_out[i] = !values[i].floats;
    if (values[i].floats) {
      next.columns.push_back(Column::resting(old.state.width, old.state.uniform, values[i].floats));
    } else {
      next.columns.push_back(same_items ? old : carried_over(i, next));
    }
  }

  if (!same_items) {
    regroup(std::move(next), visible_, transitions, left_out);
    return time_whole_change(transition);
  }
  std::vector<int> changed;
  for (int i = 0; i < std::ssize(values); ++i) {
    if (!values[i].floats) continue;
    if (!transitions[i].immediate() && same_target(next.columns[i], live_.columns[i])) continue;
    next.columns[i] = retargeted(i, std::move(next.columns[i]), transitions[i]);
    changed.push_back(i);
  }
  for (const int i : changed) {
    next.columns[i].succeed(live_.columns[i], due_);
    live_.columns[i] = std::move(next.columns[i]);
  }
  if (!changed.empty()) time_whole_change(transition);
}

void ItemTable::set_attribute(int index, const SharedFloats& values, Vec4 uniform,
                              const std::optional<Transition>& transition) {
  const Attribute& attribute = attributes_[index];
  const int width = attribute.spec.width;
  const Transition chosen = transition.value_or(attribute.transition.value_or(Transition()));
  Column column = Column::resting(width, uniform, values);
  const std::size_t count = values ? values->size() / width : live_.count;
  if (count == live_.count) {
    if (!values) forget_leaving(index);
    if (!chosen.immediate() && same_target(column, live_.columns[index])) return;
    column = retargeted(index, std::move(column), chosen);
    column.succeed(live_.columns[index], due_);
    live_.columns[index] = std::move(column);
    return publish();
  }

  if (!live_.keys.empty()) throw_unequal(attribute.spec.name, count, "keys", live_.count);
  Cohort next{count};
  for (int i = 0; i < std::ssize(attributes_); ++i) {
    if (i != index && !live_.columns[i].filled && live_.count > 0) {
      throw_unequal(attribute.spec.name, count, attributes_[i].spec.name, live_.count);
    }
    const ArrayState& old = live_.columns[i].state;
    next.columns.push_back(i == index ? column : Column::resting(old.width, old.uniform));
  }
  Transitions transitions = transitions_for(chosen);
  transitions[index] = chosen.silent();
  regroup(std::move(next), visible_, transitions, ~LeftOut().set(index));
  time_whole_change(chosen);
}

std::array<float*, 4> ItemTable::begin_refill(std::size_t most) {
  std::array<float*, 4> arrays{};
  for (std::size_t i = 0; i < attributes_.size(); ++i) {
    if (attributes_[i].spec.kind == AttributeKind::scalar) continue;
    if (!refilled_.at(i)) refilled_[i] = std::make_shared<std::vector<float>>();
    refilled_[i]->resize(most * attributes_[i].spec.width);
    arrays.at(i) = refilled_[i]->data();
  }
  return arrays;
}

void ItemTable::end_refill(std::size_t count) {
  ++refills_;
  leaving_.clear();
  live_.keys.clear();
  live_.count = count;
  for (std::size_t i = 0; i < attributes_.size(); ++i) {
    const ArrayState& old = live_.columns[i].state;
    if (refilled_.at(i)) refilled_[i]->resize(count * old.width);
    Column column = Column::resting(old.width, old.uniform, count > 0 ? refilled_[i] : nullptr);
    column.state.refills = refills_;
    column.succeed(live_.columns[i], due_);
    live_.columns[i] = std::move(column);
  }
  publish();
}

void ItemTable::clear(const Transition& transition) {
  assign({}, std::vector<AttributeValues>(attributes_.size()), transition,
         transitions_for(transition));
  for (int i = 0; i < std::ssize(attributes_); ++i) forget_leaving(i);
}

void ItemTable::forget_leaving(int index) {
  for (Cohort& cohort : leaving_) cohort.data[index] = nullptr;
}

void ItemTable::set_visible(bool visible, const Transition& transition) {
  if (visible == visible_) return;
  Cohort next = live_;
  for (Column& column : next.columns) {
    column.settle();
    column.callbacks = {};
  }
  regroup(std::move(next), visible, transitions_for(transition), {});
  time_whole_change(transition);
}

ItemTable::Transitions ItemTable::transitions_for(const Transition& shared) const {
  Transitions transitions;
  for (const Attribute& a : attributes_)
    transitions.push_back(a.transition.value_or(shared.silent()));
  return transitions;
}

/// An attribute that a change leaves out: each item keeps its target, also one that was leaving.
Column ItemTable::carried_over(int index, const Cohort& next) const {
  const Column& old = live_.columns[index];
  const int width = old.state.width;
  const auto has_data = [&](const Cohort& cohort) { return cohort.data[index] != nullptr; };
  bool any = !old.filled && live_.count > 0;
  if (next.count == 0 || (!any && std::ranges::none_of(leaving_, has_data))) {
    return Column::resting(width, old.state.uniform);
  }
  const auto values = tabulate(next.count, width, [&](std::size_t) { return old.state.uniform; });
  const KeyIndex places(next.keys, next.count);
  const auto take = [&](const Cohort& cohort, const SharedFloats& floats) {
    for (std::size_t item = 0; item < cohort.count; ++item) {
      const std::size_t place = places.find(cohort.key(item));
      if (place == KeyIndex::none) continue;
      std::copy_n(&(*floats)[item * width], width, &(*values)[place * width]);
      any = true;
    }
  };
  for (const Cohort& cohort : leaving_) {
    if (has_data(cohort)) take(cohort, cohort.data[index]);
  }
  if (!old.filled) take(live_, old.state.to);
  return Column::resting(width, old.state.uniform, any ? values : nullptr);
}

Column ItemTable::retargeted(int index, Column next, const Transition& transition) const {
  if (transition.immediate() || !visible_ || live_.count == 0) return next;
  next.launch(attributes_[index], live_.count, transition, live_.columns[index]);
  return next;
}

void ItemTable::regroup(Cohort next, bool visible, const Transitions& transitions,
                        LeftOut left_out) {
  const KeyIndex index(next.keys, next.count);
  std::vector<Place> places(next.count);
  const auto unmatched_in = [&](const Cohort& cohort) {
    std::vector<std::uint32_t> unmatched;
    for (std::uint32_t item = 0; item < cohort.count; ++item) {
      const std::uint32_t place = visible ? index.find(cohort.key(item)) : KeyIndex::none;
      if (place == KeyIndex::none) {
        unmatched.push_back(item);
      } else {
        places[place] = {&cohort, item};
      }
    }
    return unmatched;
  };

  std::vector<Cohort> leaving;
  for (const Cohort& cohort : leaving_) {
    const std::vector<std::uint32_t> rest = unmatched_in(cohort);
    if (!rest.empty()) leaving.push_back(part_of(cohort, rest));
  }
  if (visible_) {
    Cohort gone = exit(unmatched_in(live_), transitions);
    if (gone.moving()) leaving.push_back(std::move(gone));
  }
  for (int i = 0; visible && next.count > 0 && i < std::ssize(attributes_); ++i) {
    const bool goes_on = left_out[i] && live_.columns[i].state.moving();
    if (goes_on || !transitions[i].immediate()) enter(i, next, places, transitions[i]);
  }

  for (std::size_t i = 0; i < attributes_.size(); ++i)
    next.columns[i].succeed(live_.columns[i], due_);
  live_ = std::move(next);
  leaving_ = std::move(leaving);
  visible_ = visible;
}

void ItemTable::enter(int index, Cohort& next, std::span<const Place> places,
                      const Transition& transition) const {
  const Attribute& attribute = attributes_[index];
  Column& column = next.columns[index];
  column.launch(attribute, next.count, transition, [&](std::size_t i) {
    if (places[i].cohort != nullptr)
      return Origin{&places[i].cohort->columns[index], places[i].item};
    return Origin{.entrance =
                      attribute.enter ? attribute.enter(column.target(i), i) : column.target(i)};
  });
}

Cohort ItemTable::exit(std::span<const std::uint32_t> items, const Transitions& transitions) const {
  Cohort gone{items.size()};
  if (items.empty() || std::ranges::all_of(transitions, &Transition::immediate)) return gone;
  for (const std::uint32_t item : items) gone.keys.push_back(live_.key(item));
  for (std::size_t index = 0; index < attributes_.size(); ++index) {
    const Attribute& attribute = attributes_[index];
    const Transition transition = transitions[index].silent();
    const Column& old = live_.columns[index];
    const int width = attribute.spec.width;
    gone.data.push_back(old.filled ? nullptr : gather(old.state.to, width, items));
    if (!attribute.exit || transition.immediate()) {
      Column& column = gone.columns.emplace_back(old);
      column.keep(items);
      column.callbacks = {};
      continue;
    }
    const SharedFloats targets = tabulate(items.size(), width, [&](std::size_t i) {
      return attribute.exit(old.target(items[i]), items[i]);
    });
    require_finite_values(attribute.spec, *targets);
    gone.columns.push_back(Column::resting(width, old.state.uniform, targets));
    gone.columns.back().launch(attribute, items.size(), transition, [&](std::size_t i) {
      return Origin{&old, items[i]};
    });
  }
  return gone;
}

void ItemTable::time_whole_change(const Transition& transition) {
  Seconds longest = transition.total_duration();
  const auto include = [&](const Cohort& cohort) {
    for (const Column& column : cohort.columns) longest = std::max(longest, column.time_left());
  };
  include(live_);
  std::ranges::for_each(leaving_, include);
  whole_change_.interrupt(due_);
  whole_change_ = Flight(transition, longest - transition.total_duration());
  publish();
}

bool ItemTable::advance(Seconds delta, DueCallbacks& due) {
  for (Callback& callback : std::exchange(due_, {})) due.push_back(std::move(callback));
  if (!moving()) return false;
  for (Column& column : live_.columns) column.advance(delta, due);
  for (Cohort& cohort : leaving_) {
    for (Column& column : cohort.columns) column.advance(delta, due);
  }
  std::erase_if(leaving_, [](const Cohort& cohort) { return !cohort.moving(); });
  whole_change_.advance(delta, due);
  publish();
  return true;
}

void ItemTable::publish() {
  static std::atomic<std::uint64_t> last_revision = 0;
  batches_.clear();
  const auto add = [&](const Cohort& cohort) {
    ItemBatch& batch =
        batches_.emplace_back(ItemBatch{.count = cohort.count, .revision = ++last_revision});
    std::ranges::transform(cohort.columns, batch.attributes.begin(), &Column::state);
  };
  std::ranges::for_each(leaving_, add);
  if (visible_ && live_.count > 0) add(live_);
}

}  // namespace gnomon::detail
