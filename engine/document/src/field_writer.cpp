#include "field_writer.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "component_types.hpp"

namespace gnomon::document {
namespace {

/// The double that is written like `value`, with `digits` significant digits or as few as it needs.
template <class Number, class... Digits>
double as_written(Number value, Digits... digits) {
  std::array<char, 32> text{};
  const char* end = std::to_chars(text.data(), text.data() + text.size(), value,
                                  std::chars_format::scientific, digits...)
                        .ptr;
  double number = 0;
  std::from_chars(text.data(), end, number);
  return number;
}

}  // namespace

void add_member(JsonValue& object, std::string_view key, JsonValue value) {
  if (object.as<JsonValue::Object>() == nullptr) object.content = JsonValue::Object();
  std::get<JsonValue::Object>(object.content).push_back({std::string(key), std::move(value)});
}

JsonValue FieldWriter::produce(const std::function<void()>& describe) {
  JsonValue value;
  open_ = {&value};
  describe();
  return value;
}

JsonValue FieldWriter::write(const detail::ComponentType& type, const void* component,
                             const std::vector<std::string>* only) {
  only_ = only;
  in_component_ = true;
  return produce([&] {
    open_object();
    type.save(*this, component);
  });
}

bool FieldWriter::enter(std::string_view member, const void* /*address*/,
                        const FieldOptions* /*options*/) {
  if (only_ != nullptr && open_.size() == 1 && std::ranges::find(*only_, member) == only_->end()) {
    return false;
  }
  add_member(*open_.back(), member, {});
  open_.push_back(&std::get<JsonValue::Object>(open_.back()->content).back().value);
  return true;
}

void FieldWriter::enter(std::size_t item) {
  open_.push_back(&std::get<JsonValue::Array>(open_.back()->content)[item]);
}

std::size_t FieldWriter::open_list(std::size_t length, bool /*fixed*/) {
  open_.back()->content = JsonValue::Array(length);
  return length;
}

void FieldWriter::visit(detail::FieldValue value) {
  const auto write_one = [&]<class T>(T* held) {
    if constexpr (requires { put(*held); }) {
      put(*held);
    } else {
      transfer_numbers(*held);
    }
  };
  std::visit(write_one, value);
}

void FieldWriter::put(detail::WordField& word) {
  if (word.index >= word.words.size()) {
    throw Error(fmt::format("an enum's value {} has no word", word.index));
  }
  open_.back()->content = std::string(word.words[word.index]);
}

void FieldWriter::put(detail::HandleField& handle) {
  with_handle(handle, [&](const auto& held) {
    if (const std::string id = id_of_(held); !id.empty()) open_.back()->content = '@' + id;
  });
}

void FieldWriter::put(Seconds& value) {
  double count = value.count();
  put(count);
}

void FieldWriter::put(std::uint64_t& value) {
  if (value > INT64_MAX) {
    open_.back()->content = std::to_string(value);
  } else {
    open_.back()->content = static_cast<std::int64_t>(value);
  }
}

void FieldWriter::put(float& value) {
  double number = std::isfinite(value) ? as_written(value) : value;
  if (static_cast<float>(number) != value) number = value;  // Rounding twice can miss by a bit.
  put(number);
}

void FieldWriter::put(double& value) {
  if (std::isnan(value)) throw Error("a number is NaN");
  if (std::isinf(value)) {
    open_.back()->content = std::string(value > 0 ? "infinity" : "-infinity");
  } else {
    open_.back()->content = value;
  }
}

void FieldWriter::put(std::string& value) {
  open_.back()->content = in_component_ && value.starts_with('@') ? '@' + value : value;
}

void FieldWriter::put(Angle& value) {
  const double exact = value.radians() / 0.017453292519943295;
  double shortest = exact;
  for (int digits = 9; digits >= 0 && std::isfinite(exact); --digits) {
    if (const double rounded = as_written(exact, digits); degrees(rounded) == value)
      shortest = rounded;
  }
  put(shortest);
}

void FieldWriter::put(Color& value) {
  if (const Rgba8 bytes = to_rgba8(value); to_color(bytes) == value) {
    open_.back()->content = fmt::format("#{:02X}{:02X}{:02X}{}", bytes.r, bytes.g, bytes.b,
                                        bytes.a == 255 ? "" : fmt::format("{:02X}", bytes.a));
    return;
  }
  std::vector channels{value.r, value.g, value.b};
  if (value.a != 1) channels.push_back(value.a);
  transfer(channels);
}

}  // namespace gnomon::document
