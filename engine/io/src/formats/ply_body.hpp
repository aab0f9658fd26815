#pragma once

#include <string_view>
#include <vector>

#include "import.hpp"

namespace gnomon::io {

enum class PlyType { i8, u8, i16, u16, i32, u32, i64, u64, f32, f64 };

struct PlyProperty {
  std::string name;
  PlyType type = PlyType::f32;
  std::optional<PlyType> length_type;  ///< For a list.
};

struct PlyElement {
  std::string name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;

  /// The first property with one of these names, in any letter case.
  std::optional<std::size_t> find(std::initializer_list<std::string_view> names,
                                  bool is_list = false) const;
};

/// The numbers of one item, by property.
struct PlyItem {
  std::vector<double> numbers;
  std::vector<std::size_t> starts;

  double at(std::size_t property) const { return numbers[starts[property]]; }
  std::span<const double> list(std::size_t property) const {
    return std::span(numbers).subspan(starts[property], starts[property + 1] - starts[property]);
  }
};

/// A PLY file's header, and then its items one by one.
class PlyBody {
 public:
  PlyBody(const LazyBytes& file, Import& import);

  const std::vector<PlyElement>& elements() const { return elements_; }
  const std::vector<std::string>& texture_files() const { return texture_files_; }
  /// Call it for each item of each element, in order.
  const PlyItem& next(const PlyElement& element, std::uint64_t number);

 private:
  void read_header(std::string_view& text);
  void read_header_line(std::string_view keyword, std::string_view rest);
  /// Nothing at the end of the line or the file.
  std::optional<double> take(PlyType type);

  Import& import_;
  std::vector<PlyElement> elements_;
  std::vector<std::string> texture_files_;
  std::string format_;
  bool is_text_ = false;
  bool big_endian_ = false;
  std::string_view rest_;
  std::string_view line_;
  std::string_view bad_word_;
  PlyItem item_;
};

}  // namespace gnomon::io
