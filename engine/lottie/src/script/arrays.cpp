#include <algorithm>

#include "script/interpreter.hpp"

namespace gnomon::lottie::script {
namespace {

using Items = std::pmr::vector<Value>;

Object& own_array(const Call& call) {
  const Value self = call.vm.unwrap(call.self);
  if (!self.is_array()) call.vm.fail("this is not an array");
  return *self.object;
}

/// Charges for going through them once.
Items& own_items(const Call& call) {
  Items& items = own_array(call).items;
  call.vm.spend(items.size());
  return items;
}

/// A place in a list of `size`, which counts from the end if it is negative.
int place_in(const Call& call, std::size_t argument, int fallback, std::size_t size) {
  const int count = static_cast<int>(size);
  const int place = call.integer(argument, fallback, -count, count);
  return place < 0 ? place + count : place;
}

Object* copy_of(Interpreter& vm, std::span<const Value> items) {
  Object* const copy = vm.make_array();
  copy->items.assign(items.begin(), items.end());
  return copy;
}

/// Calls `visit` with each item, its place and what the script's callback makes of it, until that
/// returns true. It goes through a copy, since the callback may change the array.
template <class Visit>
bool any_item(const Call& call, const Visit& visit) {
  const Items& items = copy_of(call.vm, own_items(call))->items;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Value arguments[] = {items[i], static_cast<double>(i), call.self};
    if (visit(arguments[0], arguments[1], call.vm.call(call.raw(0), {}, arguments))) return true;
  }
  return false;
}

template <class Pick>
Value collect(const Call& call, const Pick& pick) {
  Object* const result = call.vm.make_array();
  any_item(call, [&](Value item, Value /*place*/, Value answer) {
    pick(result->items, item, answer);
    return false;
  });
  return result;
}

Value find_item(const Call& call, bool gives_place) {
  Value found = gives_place ? Value(-1.0) : Value();
  any_item(call, [&](Value item, Value place, Value answer) {
    if (answer.truthy()) found = gives_place ? place : item;
    return answer.truthy();
  });
  return found;
}

Value index_of_item(const Call& call) {
  const Items& items = own_items(call);
  const auto found = std::ranges::find_if(
      items, [&](Value item) { return call.vm.strictly_equal(item, call.raw(0)); });
  return found == items.end() ? -1 : static_cast<double>(found - items.begin());
}

Value take_item(const Call& call, bool last) {
  Items& items = last ? own_array(call).items : own_items(call);
  if (items.empty()) return {};
  const auto place = last ? items.end() - 1 : items.begin();
  const Value item = *place;
  items.erase(place);
  return item;
}

Value add_items(const Call& call, bool last) {
  Items& items = last ? own_array(call).items : own_items(call);
  items.insert(last ? items.end() : items.begin(), call.arguments.begin(), call.arguments.end());
  return static_cast<double>(items.size());
}

Value slice_items(const Call& call) {
  const Items& items = own_array(call).items;
  const int first = place_in(call, 0, 0, items.size());
  const int end = std::max(place_in(call, 1, INT32_MAX, items.size()), first);
  return copy_of(call.vm, std::span(items).subspan(first, end - first));
}

Value splice_items(const Call& call) {
  Items& items = own_items(call);
  const int first = place_in(call, 0, 0, items.size());
  const int count = call.integer(1, INT32_MAX, 0, static_cast<int>(items.size()) - first);
  Object* const removed = copy_of(call.vm, std::span(items).subspan(first, count));
  const auto added = call.arguments.subspan(std::min<std::size_t>(call.arguments.size(), 2));
  items.insert(items.erase(items.begin() + first, items.begin() + first + count), added.begin(),
               added.end());
  return removed;
}

Value concat_items(const Call& call) {
  Object* const result = copy_of(call.vm, own_items(call));
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const Value part = call[i];
    const auto added =
        part.is_array() ? std::span(part.object->items) : call.arguments.subspan(i, 1);
    result->items.insert(result->items.end(), added.begin(), added.end());
  }
  return result;
}

Value reduce_items(const Call& call) {
  const Items& items = copy_of(call.vm, own_items(call))->items;
  std::size_t i = call.has(1) || items.empty() ? 0 : 1;
  Value total = i == 0 ? call.raw(1) : items[0];
  for (; i < items.size(); ++i) {
    const Value arguments[] = {total, items[i], static_cast<double>(i), call.self};
    total = call.vm.call(call.raw(0), {}, arguments);
  }
  return total;
}

/// By binary insertion, which stays within the array whatever a script's comparison answers.
Value sort_items(const Call& call) {
  const auto precedes = [&](Value a, Value b) {
    const Value pair[] = {a, b};
    if (call.has(0)) return call.vm.to_number(call.vm.call(call.raw(0), {}, pair)) < 0;
    const Value first(call.vm.to_string(a));
    return call.vm.binary("<"_id, first, Value(call.vm.to_string(b))).truthy();
  };
  Items& sorted = copy_of(call.vm, own_items(call))->items;
  for (auto next = sorted.begin(); next != sorted.end(); ++next) {
    const auto place = std::upper_bound(sorted.begin(), next, *next, precedes);
    call.vm.spend(8 + (next - place) / 4);
    std::rotate(place, next, next + 1);
  }
  own_items(call) = sorted;
  return call.self;
}

constexpr Builtin array_methods[] = {
    {"push"_id, [](const Call& c) { return add_items(c, true); }},
    {"unshift"_id, [](const Call& c) { return add_items(c, false); }},
    {"pop"_id, [](const Call& c) { return take_item(c, true); }},
    {"shift"_id, [](const Call& c) { return take_item(c, false); }},
    {"slice"_id, slice_items},
    {"splice"_id, splice_items},
    {"concat"_id, concat_items},
    {"reduce"_id, reduce_items},
    {"sort"_id, sort_items},
    {"indexOf"_id, index_of_item},
    {"includes"_id, [](const Call& c) { return Value::boolean(index_of_item(c).number >= 0); }},
    {"find"_id, [](const Call& c) { return find_item(c, false); }},
    {"findIndex"_id, [](const Call& c) { return find_item(c, true); }},
    {"some"_id, [](const Call& c) { return Value::boolean(find_item(c, true).number >= 0); }},
    {"toString"_id, [](const Call& c) { return Value(c.vm.to_string(c.self)); }},
    {"join"_id,
     [](const Call& c) { return Value(c.vm.join(own_array(c), c.has(0) ? c.text(0) : ",")); }},
    {"reverse"_id,
     [](const Call& c) -> Value {
       Object& array = own_array(c);
       c.vm.spend(array.items.size());
       std::ranges::reverse(array.items);
       return &array;
     }},
    {"fill"_id,
     [](const Call& c) {
       std::ranges::fill(own_items(c), c.raw(0));
       return c.self;
     }},
    {"every"_id,
     [](const Call& c) {
       return Value::boolean(!any_item(c, [](Value, Value, Value is) { return !is.truthy(); }));
     }},
    {"forEach"_id,
     [](const Call& c) {
       any_item(c, [](Value, Value, Value) { return false; });
       return Value();
     }},
    {"map"_id,
     [](const Call& c) {
       return collect(c, [](Items& items, Value, Value answer) { items.push_back(answer); });
     }},
    {"filter"_id,
     [](const Call& c) {
       return collect(c, [](Items& items, Value item, Value answer) {
         if (answer.truthy()) items.push_back(item);
       });
     }},
};

}  // namespace

Value array_member(const Object& array, Id name) {
  if (name == "length"_id) return static_cast<double>(array.items.size());
  return find_builtin(array_methods, name);
}

}  // namespace gnomon::lottie::script
