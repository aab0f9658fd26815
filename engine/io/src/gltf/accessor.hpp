#pragma once

#include <span>
#include <type_traits>
#include <vector>

#include "gltf/buffers.hpp"

namespace gnomon::io::gltf {

enum class ComponentType { i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126 };

/// A typed array in a file's buffers. Making one checks every range, so reading stays within them.
class Accessor {
 public:
  Accessor() = default;
  /// Each item must have from `least` to `most` numbers. `known_count` is a number of items that
  /// other data vouches for, since an accessor may have no data of its own.
  Accessor(Json index, Buffers& buffers, int least, int most, std::uint64_t known_count = 0);

  explicit operator bool() const { return static_cast<bool>(json_); }
  Json json() const { return json_; }
  std::size_t count() const { return count_; }
  int width() const { return width_; }

  /// Reads from these bytes, which hold items end to end, in place of the buffers.
  void redirect(std::string_view bytes, ComponentType type, int width);
  /// Throws unless the numbers are unsigned integers.
  void require_unsigned() const;

  /// The items, as a type that is made of `Number`s. Those that the file lacks stay as in `blank`.
  template <class Item, class Number = float>
  std::vector<Item> read(Item blank = {}) const {
    std::vector<Item> items(count_, blank);
    read_into(reinterpret_cast<Number*>(items.data()), detail::numbers_in<Item, Number>);
    return items;
  }
  /// All numbers of all items.
  std::vector<float> read_numbers() const;

 private:
  /// `count` items, `stride` bytes apart.
  struct Run {
    BufferView* view = nullptr;
    std::size_t offset = 0;
    std::size_t stride = 0;
    std::size_t count = 0;
    ComponentType type = ComponentType::f32;

    const char* start() const { return view->bytes().part(offset, count * stride).read().data(); }
  };

  static Run locate(Json json, Buffers& buffers, ComponentType type, int width,
                    std::uint64_t count);
  template <class Number>
  void read_into(Number* out, std::size_t out_width) const;

  Json json_;
  std::size_t count_ = 0;
  int width_ = 0;
  bool normalized_ = false;
  Run dense_;
  const char* redirected_ = nullptr;
  Run sparse_indices_;
  Run sparse_values_;
};

}  // namespace gnomon::io::gltf
