#pragma once

#include <cstddef>
#include <vector>

namespace gnomon::detail {

/// Makes room for `size` items in scratch memory, which never shrinks.
template <class Item>
void grow(std::vector<Item>& scratch, std::size_t size) {
  if (scratch.size() < size) scratch.resize(size);
}

template <class... Items>
std::size_t bytes_held(const std::vector<Items>&... vectors) {
  return ((vectors.capacity() * sizeof(Items)) + ...);
}

}  // namespace gnomon::detail
