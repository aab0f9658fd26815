#include "field_reader.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

namespace gnomon::document {
namespace {

/// Whether all of `text` is one number.
template <class Number>
bool parse_whole(std::string_view text, Number& number, int base) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && end == text.data() + text.size();
}

}  // namespace

void FieldReader::read(Json json, const detail::ComponentType& type, Node node) {
  open_ = {{json}};
  in_component_ = true;
  json.blame([&] { type.load(*this, node); });
  close_object();
}

void FieldReader::check_members(Json json, std::initializer_list<std::string_view> known) {
  open_ = {{json, known}};
  close_object();
}

bool FieldReader::enter(std::string_view member) {
  const Json json = here()[member];
  if (!json && !json.is<std::monostate>()) return false;
  open_.back().asked.push_back(json.key());
  open_.push_back({json});
  return true;
}

void FieldReader::close_object() {
  const std::vector<std::string_view>& asked = open_.back().asked;
  std::set<std::string_view> seen;
  for (const auto& [key, member] : here().members()) {
    if (!seen.insert(key).second) member.fail("is given twice, so it is not clear which counts");
    if (std::ranges::find(asked, key) != asked.end()) continue;
    context_.warn(member, fmt::format("the member \"{}\" is unknown, and is left out", key));
  }
}

std::size_t FieldReader::open_list(std::size_t length, bool fixed) {
  if (fixed && here().size() != length) {
    here().fail(fmt::format("must have {} items, but has {}", length, here().size()));
  }
  return here().size();
}

std::size_t FieldReader::word(std::size_t /*index*/, std::span<const std::string_view> words) {
  const auto found = std::ranges::find(words, here().text());
  if (found == words.end()) {
    here().fail(
        fmt::format("is \"{}\", but must be one of {}", here().text(), fmt::join(words, ", ")));
  }
  return found - words.begin();
}

void FieldReader::integer(std::int64_t& value, std::int64_t least, std::int64_t most) {
  const auto* exact = here().value().as<std::int64_t>();
  value = exact != nullptr
              ? *exact
              : static_cast<std::int64_t>(std::clamp(here().number(), -0x1p62, 0x1p62));
  if (value < least || value > most || static_cast<double>(value) != here().number()) {
    here().fail(fmt::format("must be a whole number from {} to {}", least, most));
  }
}

void FieldReader::handle(Handle& value) {
  std::visit(
      [&](auto& held) {
        using Kind = std::remove_reference_t<decltype(held)>;
        held = here() ? context_.find_as<Kind>(here()) : Kind();
      },
      value);
}

void FieldReader::plain(std::uint64_t& value) {
  if (here().is<std::string>() && parse_whole(here().text(), value, 10)) return;
  std::int64_t small = 0;
  integer(small, 0, INT64_MAX);
  value = small;
}

void FieldReader::plain(float& value) {
  double wide = 0;
  plain(wide);
  value = static_cast<float>(std::isinf(wide) ? wide : here().number());
}

void FieldReader::plain(double& value) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const std::string_view text = here().is<std::string>() ? here().text() : "";
  const auto* exact = here().value().as<double>();
  value = exact != nullptr      ? *exact
          : text == "infinity"  ? infinity
          : text == "-infinity" ? -infinity
                                : here().number();
}

void FieldReader::plain(std::string& value) {
  value = here().text().substr(in_component_ && here().text().starts_with("@@") ? 1 : 0);
}

void FieldReader::plain(Angle& value) {
  double number = 0;
  plain(number);
  value = degrees(number);
}

void FieldReader::plain(Color& value) {
  if (!here().is<std::string>()) {
    value.a = 1;
    std::array channels{&value.r, &value.g, &value.b, &value.a};
    for (std::size_t i = 0, count = open_list(here().size() == 4 ? 4 : 3, true); i < count; ++i) {
      enter(i);
      plain(*channels.at(i));
      leave();
    }
    return;
  }
  const std::string_view text = here().text();
  std::uint32_t hex = 0;
  if ((text.size() != 7 && text.size() != 9) || text[0] != '#' ||
      !parse_whole(text.substr(1), hex, 16)) {
    here().fail(R"(must be "#RRGGBB", "#RRGGBBAA" or an array of linear values)");
  }
  if (text.size() == 7) hex = hex << 8 | 0xFF;
  const auto byte = [hex](int shift) { return static_cast<std::uint8_t>(hex >> shift); };
  value = to_color({byte(24), byte(16), byte(8), byte(0)});
}

}  // namespace gnomon::document
