#include "gltf/accessor.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include <fmt/format.h>

namespace gnomon::io::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are read as they lie");

/// An accessor without data may always have this many items.
constexpr std::uint64_t free_zeros = 1 << 16;

/// Calls `visit` with a number of the type.
template <class Visit>
auto with_type(ComponentType type, Visit visit) {
  switch (type) {
    case ComponentType::i8: return visit(std::int8_t{});
    case ComponentType::u8: return visit(std::uint8_t{});
    case ComponentType::i16: return visit(std::int16_t{});
    case ComponentType::u16: return visit(std::uint16_t{});
    case ComponentType::u32: return visit(std::uint32_t{});
    case ComponentType::f32: break;
  }
  return visit(float{});
}

std::size_t size_of(ComponentType type) {
  return with_type(type, [](auto number) { return sizeof number; });
}

bool is_unsigned(ComponentType type) {
  return with_type(type, [](auto number) { return std::is_unsigned_v<decltype(number)>; });
}

ComponentType component_type(Json json) {
  const std::uint64_t code = json.whole();
  if (code < 5120 || code > 5126 || code == 5124) json.fail(fmt::format("{} is unknown", code));
  return static_cast<ComponentType>(code);
}

/// 0 for MAT2 and MAT3, for which nothing in glTF has a use.
int width_of(std::string_view type) {
  if (type == "SCALAR") return 1;
  if (type == "VEC2" || type == "VEC3" || type == "VEC4") return type.back() - '0';
  return type == "MAT4" ? 16 : 0;
}

struct Layout {
  ComponentType type;
  std::size_t stride;  ///< Bytes.
  std::size_t width;   ///< Numbers to read of each item.
  bool normalized;
};

template <class Number>
void convert(const char* from, const Layout& layout, std::size_t count, Number* out,
             std::size_t out_width) {
  with_type(layout.type, [&](auto stored) {
    using Stored = decltype(stored);
    if (std::is_same_v<Stored, Number> && layout.width == out_width &&
        layout.stride == out_width * sizeof(Number)) {
      std::memcpy(out, from, count * layout.stride);
      return;
    }
    for (std::size_t item = 0; item < count; ++item) {
      for (std::size_t i = 0; i < layout.width; ++i) {
        std::memcpy(&stored, from + item * layout.stride + i * sizeof stored, sizeof stored);
        Number& number = out[item * out_width + i];
        number = static_cast<Number>(stored);  // NOLINT(bugprone-signed-char-misuse)
        if constexpr (std::is_integral_v<Stored> && std::is_floating_point_v<Number>) {
          constexpr auto largest = static_cast<float>(std::numeric_limits<Stored>::max());
          if (layout.normalized) number = std::max(number / largest, -1.0F);
        }
      }
    }
  });
}

}  // namespace

Accessor::Run Accessor::locate(Json json, Buffers& buffers, ComponentType type, int width,
                               std::uint64_t count) {
  BufferView& view = buffers.view(json["bufferView"]);
  const std::uint64_t item = size_of(type) * width;
  const std::uint64_t stride = view.stride() != 0 ? view.stride() : item;
  const std::uint64_t offset = json["byteOffset"].whole(0);
  if (stride < item)
    json.fail(fmt::format("its items take {} bytes, but lie {} apart", item, stride));
  if (const std::uint64_t end = count == 0 ? offset : offset + (count - 1) * stride + item;
      end > view.size()) {
    json.fail(fmt::format("its {} items end at byte {}, but its bufferView has {}", count, end,
                          view.size()));
  }
  return {&view, offset, stride, count, type};
}

Accessor::Accessor(Json index, Buffers& buffers, int least, int most, std::uint64_t known_count) {
  const Json accessors = buffers.root()["accessors"];
  json_ = accessors.item(index.index_into(accessors));
  count_ = json_["count"].whole();
  width_ = width_of(json_["type"].text());
  if (width_ < least || width_ > most) {
    index.fail(fmt::format("cannot be an accessor of type {}", json_["type"].text()));
  }
  normalized_ = json_["normalized"].flag(false);
  dense_.type = component_type(json_["componentType"]);
  if (json_["bufferView"]) dense_ = locate(json_, buffers, dense_.type, width_, count_);

  if (const Json sparse = json_["sparse"]) {
    const std::uint64_t count = sparse["count"].whole();
    if (count > count_) sparse["count"].fail(fmt::format("is {}, of {} items", count, count_));
    const Json index_type = sparse["indices"]["componentType"];
    if (!is_unsigned(component_type(index_type))) index_type.fail("must be an unsigned type");
    sparse_indices_ = locate(sparse["indices"], buffers, component_type(index_type), 1, count);
    sparse_values_ = locate(sparse["values"], buffers, dense_.type, width_, count);
  }
  if (dense_.view == nullptr &&
      count_ > std::max({known_count, free_zeros, buffers.bytes_known()})) {
    json_["count"].fail(fmt::format("is {}, but no data backs so many items", count_));
  }
}

void Accessor::redirect(std::string_view bytes, ComponentType type, int width) {
  redirected_ = bytes.data();
  width_ = width;
  dense_ = {.stride = size_of(type) * width, .type = type};
  count_ = bytes.size() / dense_.stride;
}

void Accessor::require_unsigned() const {
  if (!is_unsigned(dense_.type)) json_["componentType"].fail("must be an unsigned type");
}

template <class Number>
void Accessor::read_into(Number* out, std::size_t out_width) const {
  if (count_ == 0) return;
  const std::size_t width = std::min<std::size_t>(width_, out_width);
  if (redirected_ != nullptr || dense_.view != nullptr) {
    convert(redirected_ != nullptr ? redirected_ : dense_.start(),
            {dense_.type, dense_.stride, width, normalized_}, count_, out, out_width);
  }
  if (sparse_indices_.count == 0) return;

  std::vector<std::uint32_t> indices(sparse_indices_.count);
  convert(sparse_indices_.start(), {sparse_indices_.type, sparse_indices_.stride, 1, false},
          indices.size(), indices.data(), 1);
  const char* value = sparse_values_.start();
  for (const std::uint32_t index : indices) {
    if (index >= count_) {
      json_["sparse"].fail(fmt::format("replaces item {}, but there are {}", index, count_));
    }
    convert(value, {sparse_values_.type, sparse_values_.stride, width, normalized_}, 1,
            out + index * out_width, out_width);
    value += sparse_values_.stride;
  }
}

template void Accessor::read_into(float*, std::size_t) const;
template void Accessor::read_into(std::uint16_t*, std::size_t) const;
template void Accessor::read_into(std::uint32_t*, std::size_t) const;

std::vector<float> Accessor::read_numbers() const {
  std::vector<float> numbers(count_ * width_);
  read_into(numbers.data(), width_);
  return numbers;
}

}  // namespace gnomon::io::gltf
