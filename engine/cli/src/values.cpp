#include "values.hpp"

#include <limits>

#include <fmt/format.h>

#include "gnomon/core/image.hpp"
#include "gnomon/core/internal/numbers.hpp"

namespace gnomon::cli {
namespace {

constexpr double farthest_pixel = 1e6;

[[noreturn]] void refuse(std::string_view text, std::string_view expected) {
  throw UsageError(fmt::format("'{}' is not {}", text, expected));
}

/// The number, if all of `text` is one from `least` to `most`.
template <class Number, class... Base>
std::optional<Number> read(std::string_view text, Number least, Number most, Base... base) {
  const auto value = detail::parse_exactly<Number>(text, base...);
  return value && *value >= least && *value <= most ? value : std::nullopt;
}

/// The numbers between the separators; none if any is wrong.
template <class Number>
std::vector<Number> read_list(std::string_view text, char separator, Number least, Number most) {
  std::vector<Number> numbers;
  while (true) {
    const std::size_t end = text.find(separator);
    const std::optional<Number> number = read(text.substr(0, end), least, most);
    if (!number) return {};
    numbers.push_back(*number);
    if (end == std::string_view::npos) return numbers;
    text.remove_prefix(end + 1);
  }
}

}  // namespace

double parse_number(std::string_view text, double least, double most) {
  if (const auto number = read(text, least, most)) return *number;
  refuse(text, fmt::format("a number from {} to {}", least, most));
}

int parse_integer(std::string_view text, int least, int most) {
  if (const auto number = read(text, least, most)) return *number;
  refuse(text, fmt::format("a whole number from {} to {}", least, most));
}

Size parse_size(std::string_view text) {
  const std::vector<int> sides = read_list(text, 'x', 1, max_image_side);
  if (sides.size() == 2) return {sides[0], sides[1]};
  refuse(text, fmt::format("WxH with sides from 1 to {}, such as 1280x720", max_image_side));
}

Color parse_color(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('#') ? 1 : 0);
  const auto hex = read<std::uint32_t>(digits, 0, 0xFFFFFF, 16);
  if (digits.size() == 6 && hex) return rgb(*hex);
  refuse(text, "a colour RRGGBB, such as E4572E");
}

FrameRange parse_frame_range(std::string_view text) {
  const std::vector<int> ends = read_list(text, ':', 0, std::numeric_limits<int>::max());
  if (ends.size() == 2 && ends[0] < ends[1]) return {ends[0], ends[1]};
  refuse(text, "A:B with 0 <= A < B, such as 0:60");
}

KeypathColor parse_keypath_color(std::string_view text) {
  const std::size_t equals = text.rfind('=');  // A layer's name may hold one too.
  if (equals == std::string_view::npos || equals == 0) refuse(text, "KEYPATH=RRGGBB");
  return {std::string(text.substr(0, equals)), parse_color(text.substr(equals + 1))};
}

void parse_placement(std::string_view text, OverlayOptions& overlay) {
  const std::vector<double> numbers = read_list(text, ',', -farthest_pixel, farthest_pixel);
  const bool sized = numbers.size() == 4 && numbers[2] > 0 && numbers[3] > 0;
  if (numbers.size() != 2 && !sized) refuse(text, "X,Y or X,Y,W,H with W and H above 0");
  overlay.position = Vec2(numbers[0], numbers[1]);
  if (sized) overlay.size = Vec2(numbers[2], numbers[3]);
}

DropShadow parse_shadow(std::string_view text) {
  const std::vector<double> numbers = read_list(text, ',', -farthest_pixel, farthest_pixel);
  if (numbers.size() != 3 || numbers[1] < 0 || numbers[2] < 0) {
    refuse(text, "ANGLE,DISTANCE,SOFTNESS with a distance and softness of at least 0");
  }
  return {.color = {0, 0, 0, 1},
          .opacity = 1,
          .angle = degrees(numbers[0]),
          .distance = static_cast<float>(numbers[1]),
          .softness = static_cast<float>(numbers[2])};
}

}  // namespace gnomon::cli
