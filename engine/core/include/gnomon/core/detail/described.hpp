#pragma once

#include <cstddef>

namespace gnomon {

class Fields;

namespace detail {

/// A struct of any type, together with its `describe`.
struct Described {
  void* object = nullptr;
  std::size_t size = 0;
  void (*list)(Fields& field, void* object) = nullptr;

  void operator()(Fields& field) const { list(field, object); }
};

/// The result may be written to only if `value` may be.
template <class T>
Described described(const T& value) {
  return {const_cast<T*>(&value), sizeof(T),
          [](Fields& field, void* object) { describe(field, *static_cast<T*>(object)); }};
}

/// Throws if a member is outside the range that its description gives. One without options may be
/// anything.
void validate_ranges(Described subject);

}  // namespace detail
}  // namespace gnomon
