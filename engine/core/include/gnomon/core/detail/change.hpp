#pragma once

#include <type_traits>
#include <utility>

namespace gnomon::detail {

/// Calls the function that an `edit` was given.
template <class Change, class T>
void apply_change(Change&& change, T& value) {
  static_assert(!std::is_invocable_v<Change, T&&>,
                "the function must take what it changes as T& or auto&: a copy would be lost");
  std::forward<Change>(change)(value);
}

}  // namespace gnomon::detail
