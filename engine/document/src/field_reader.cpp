#include "field_reader.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/core/internal/numbers.hpp"

#include "component_types.hpp"

namespace gnomon::document {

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

bool FieldReader::enter(std::string_view member, const void* /*address*/,
                        const FieldOptions* /*options*/) {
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

void FieldReader::visit(detail::FieldValue value) {
  const auto read_one = [&]<class T>(T* held) {
    if constexpr (requires { take(*held); }) {
      take(*held);
    } else if constexpr (std::is_same_v<T, Angle> || std::is_same_v<T, Seconds>) {
      detail::FieldNumbers number(value);
      take(number.values[0]);
      number.write_to(value);
    } else {
      transfer_numbers(*held);
    }
  };
  std::visit(read_one, value);
}

void FieldReader::take(detail::WordField& word) {
  const std::span<const std::string_view> words = word.words;
  const auto found = std::ranges::find(words, here().text());
  if (found == words.end()) {
    here().fail(
        fmt::format("is \"{}\", but must be one of {}", here().text(), fmt::join(words, ", ")));
  }
  word.index = found - words.begin();
}

void FieldReader::take(detail::IntegerField& integer) {
  auto& [value, least, most] = integer;
  const auto* exact = here().value().as<std::int64_t>();
  value = exact != nullptr
              ? *exact
              : static_cast<std::int64_t>(std::clamp(here().number(), -0x1p62, 0x1p62));
  if (value < least || value > most || static_cast<double>(value) != here().number()) {
    here().fail(fmt::format("must be a whole number from {} to {}", least, most));
  }
}

void FieldReader::take(detail::HandleField& handle) {
  with_handle(handle, [&]<class Kind>(Kind& held) {
    held = here() ? context_.find_as<Kind>(here()) : Kind();
  });
}

void FieldReader::take(std::uint64_t& value) {
  if (here().is<std::string>()) {
    if (const auto large = detail::parse_exactly<std::uint64_t>(here().text())) {
      value = *large;
      return;
    }
  }
  detail::IntegerField small{0, 0, INT64_MAX};
  take(small);
  value = small.value;
}

void FieldReader::take(float& value) {
  double wide = 0;
  take(wide);
  value = static_cast<float>(std::isinf(wide) ? wide : here().number());
}

void FieldReader::take(double& value) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const std::string_view text = here().is<std::string>() ? here().text() : "";
  const auto* exact = here().value().as<double>();
  value = exact != nullptr      ? *exact
          : text == "infinity"  ? infinity
          : text == "-infinity" ? -infinity
                                : here().number();
}

void FieldReader::take(std::string& value) {
  value = here().text().substr(in_component_ && here().text().starts_with("@@") ? 1 : 0);
}

void FieldReader::take(Color& value) {
  if (!here().is<std::string>()) {
    value.a = 1;
    auto* channels = reinterpret_cast<float*>(&value);
    transfer_each(channels, here().size() == 4 ? 4 : 3);
    return;
  }
  const std::string_view text = here().text();
  const bool has_form = (text.size() == 7 || text.size() == 9) && text[0] == '#';
  const auto digits = detail::parse_exactly<std::uint32_t>(has_form ? text.substr(1) : "", 16);
  if (!digits) here().fail(R"(must be "#RRGGBB", "#RRGGBBAA" or an array of linear values)");
  const std::uint32_t hex = text.size() == 7 ? *digits << 8 | 0xFF : *digits;
  const auto byte = [hex](int shift) { return static_cast<std::uint8_t>(hex >> shift); };
  value = to_color({byte(24), byte(16), byte(8), byte(0)});
}

}  // namespace gnomon::document
