#include <utility>

#include "tree/value.hpp"

namespace gnomon::svg {
namespace {

/// Turns each command into its absolute, general form.
class PathReader {
 public:
  explicit PathReader(std::string_view text) : scanner_(text) {}

  Value read() && {
    char command = 0;
    while (!scanner_.at_end()) {
      const char next = scanner_.peek();
      if (next >= 'A') {
        scanner_.take(command = next);
      } else if ((command | 32) == 'm') {
        command = command == 'm' ? 'l' : 'L';
      } else if ((command | 32) == 'z') {
        break;
      }
      if ((path_.text.empty() && (command | 32) != 'm') || !read_command(command)) break;
    }
    return std::move(path_);
  }

 private:
  bool read_arguments(char kind) {
    constexpr std::string_view kinds = "zhvmltsqca";
    constexpr std::array counts{0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
    if (kinds.find(kind) == std::string_view::npos) return false;
    for (int i = 0; i < counts[kinds.find(kind)]; ++i, scanner_.take(',')) {
      std::optional<double> number;
      if (kind != 'a' || (i != 3 && i != 4)) {
        number = scanner_.number();
      } else if (const bool set = scanner_.take('1'); set || scanner_.take('0')) {
        number = set ? 1 : 0;  // A flag is one digit, and the next number may touch it.
      }
      if (!number) return false;
      arguments_[i] = *number;
    }
    return true;
  }

  bool read_command(char command) {
    const auto kind = static_cast<char>(command | 32);
    if (!read_arguments(kind)) return false;
    const glm::dvec2 origin = kind == command ? pen_ : glm::dvec2(0);
    const auto point = [&](int i) { return origin + glm::dvec2(arguments_[i], arguments_[i + 1]); };
    const auto mirrored = [&](char step) {
      return path_.text.back() == step ? 2.0 * pen_ - control_ : pen_;
    };
    switch (kind) {
      case 'm': add('M', {start_ = point(0)}); break;
      case 'l': add('L', {point(0)}); break;
      case 'h': add('L', {{origin.x + arguments_[0], pen_.y}}); break;
      case 'v': add('L', {{pen_.x, origin.y + arguments_[0]}}); break;
      case 'c': add('C', {point(0), point(2), point(4)}); break;
      case 's': add('C', {mirrored('C'), point(0), point(2)}); break;
      case 'q': add('Q', {point(0), point(2)}); break;
      case 't': add('Q', {mirrored('Q'), point(0)}); break;
      case 'a':
        path_.numbers.insert(path_.numbers.end(), arguments_.begin(), arguments_.begin() + 5);
        add('A', {point(5)});
        break;
      default: add('Z', {}); pen_ = start_;
    }
    return true;
  }

  void add(char step, std::initializer_list<glm::dvec2> points) {
    path_.text += step;
    for (const glm::dvec2 point : points) {
      control_ = std::exchange(pen_, point);
      path_.numbers.push_back(static_cast<float>(std::clamp(point.x, -1e30, 1e30)));
      path_.numbers.push_back(static_cast<float>(std::clamp(point.y, -1e30, 1e30)));
    }
  }

  Scanner scanner_;
  Value path_{Value::Kind::path};
  std::array<double, 7> arguments_{};
  glm::dvec2 pen_{0};
  glm::dvec2 start_{0};
  glm::dvec2 control_{0};  ///< The point before the pen's.
};

}  // namespace

Value parse_path_data(std::string_view text) { return PathReader(text).read(); }

Value parse_points(std::string_view text) {
  return parse_path_data(
      'M' + std::string(text.substr(0, text.find_first_not_of("0123456789+-.eE, \t\r\n"))));
}

}  // namespace gnomon::svg
