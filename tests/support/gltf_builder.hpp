#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/image.hpp"

namespace gnomon::test {

/// Puts a glTF file together from pieces of JSON, in which ' stands for ".
class GltfBuilder {
 public:
  /// Appends to a top-level array, and returns the index.
  int add(const std::string& array, std::string_view item);
  /// Sets any other top-level member.
  void set(const std::string& member, std::string_view value) { members_[member] = value; }
  /// Lists the extension as used and required.
  void require(std::string_view extension);

  /// `more` holds further members, each after a comma.
  int view(std::string_view bytes, std::string_view more = "");
  template <class Number>
  int accessor(const std::vector<Number>& numbers, std::string_view type,
               std::string_view more = "") {
    constexpr int code = std::is_floating_point_v<Number> ? 5126
                         : sizeof(Number) == 4
                             ? 5125
                             : 5118 + 2 * sizeof(Number) + std::is_unsigned_v<Number>;
    return add_accessor(view(bytes_of(numbers)), code, numbers.size(), type, more);
  }
  int floats(const std::vector<float>& numbers, std::string_view type) {
    return accessor(numbers, type);
  }
  /// The positions (0, 0, 0), (1, 0, 0) and (0, 1, 0).
  int triangle() { return floats({0, 0, 0, 1, 0, 0, 0, 1, 0}, "VEC3"); }
  /// A mesh of that triangle. `more` is for its primitive.
  int triangle_mesh(std::string_view more = "");
  /// A texture whose image is in the buffer.
  int texture(const Image& image);
  /// An animation of one channel.
  int animation(std::string_view name, int node, std::string_view path, int times, int values,
                std::string_view interpolation = "LINEAR");

  std::string glb() const;
  /// Without a `uri` for the buffer, it is embedded.
  std::string gltf(std::string_view uri = "") const;
  const std::string& buffer() const { return buffer_; }

  template <class Number>
  static std::string_view bytes_of(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
  }

 private:
  int add_accessor(int view, int component_type, std::size_t numbers, std::string_view type,
                   std::string_view more);
  std::string json(std::string_view buffer_members) const;

  std::map<std::string, std::vector<std::string>> arrays_;
  std::map<std::string, std::string> members_{{"asset", "{'version': '2.0'}"}};
  std::string buffer_;
};

/// An upright strip, 0.2 wide and 2 high, facing +Z: the node "skin" follows the joints "hip" and,
/// at height 1, "hip/knee". In one second the clip "kick" turns the knee a quarter turn towards +X,
/// and "slide" moves the hip to x = 10.
GltfBuilder leg_model();

}  // namespace gnomon::test
