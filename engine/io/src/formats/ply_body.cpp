#include "formats/ply_body.hpp"

#include <fmt/format.h>

#include "formats/text.hpp"

namespace gnomon::io {
namespace {

PlyType ply_type_of(std::string_view name) {
  using enum PlyType;
  static const std::map<std::string_view, PlyType> types{
      {"char", i8},     {"int8", i8},    {"uchar", u8},   {"uint8", u8},   {"short", i16},
      {"int16", i16},   {"ushort", u16}, {"uint16", u16}, {"int", i32},    {"int32", i32},
      {"uint", u32},    {"uint32", u32}, {"int64", i64},  {"uint64", u64}, {"float", f32},
      {"float32", f32}, {"double", f64}, {"float64", f64}};
  const auto type = types.find(name);
  if (type == types.end())
    throw Error(fmt::format("the property type \"{:.40}\" is unknown", name));
  return type->second;
}

template <class Number>
std::optional<double> take_binary(std::string_view& bytes, bool big_endian) {
  if (bytes.size() < sizeof(Number)) return {};
  auto copy = binary_at<std::array<char, sizeof(Number)>>(bytes, 0);
  bytes.remove_prefix(sizeof(Number));
  if (big_endian) std::ranges::reverse(copy);
  return static_cast<double>(std::bit_cast<Number>(copy));
}

}  // namespace

std::optional<std::size_t> PlyElement::find(std::initializer_list<std::string_view> names,
                                            bool is_list) const {
  for (const std::string_view wanted : names) {
    for (std::size_t i = 0; i < properties.size(); ++i) {
      const PlyProperty& property = properties[i];
      if (property.length_type.has_value() == is_list && lower_case(property.name) == wanted)
        return i;
    }
  }
  return {};
}

PlyBody::PlyBody(const LazyBytes& file, Import& import) : import_(import) {
  constexpr std::size_t longest_header = 1U << 20U;
  const std::string_view head = file.part(0, longest_header).read();
  std::string_view text = head;
  read_header(text);
  for (const PlyElement& element : elements_) {
    if (element.count > 0 && element.properties.empty() && element.name != "vertex") {
      throw Error(fmt::format("the element \"{}\" has no properties", element.name));
    }
    if (element.count > file.size()) break;  // It is cut short, which says more.
    if (element.name == "vertex") import.expect_bytes(element.count * 32);
    if (element.name == "face") import.expect_bytes(element.count * 3 * sizeof(std::uint32_t));
  }
  is_text_ = format_ == "ascii";
  big_endian_ = format_ == "binary_big_endian";
  if (!is_text_ && !big_endian_ && format_ != "binary_little_endian") {
    throw Error(fmt::format("the format \"{:.40}\" is unknown", format_));
  }
  rest_ = file.part(head.size() - text.size()).read();
}

void PlyBody::read_header(std::string_view& text) {
  skip_blanks(text);
  const std::string_view first = text;
  if (lower_case(std::string(trimmed(take_line(text)))) != "ply") {
    throw Error("not a PLY file: it does not start with \"ply\"");
  }
  const bool ends_lines_with_cr = first.size() > text.size() && text.data()[-1] == '\r';
  for (int line = 2; !text.empty(); ++line) {
    const std::string_view before = text;
    std::string_view rest = trimmed(take_line(text));
    const std::string keyword = lower_case(std::string(take_word(rest)));
    if (keyword == "end_header") {
      // A binary body may start with a line feed.
      if (ends_lines_with_cr)
        text = before.substr(std::min(before.find('\r'), before.size() - 1) + 1);
      return;
    }
    try {
      read_header_line(keyword, rest);
    } catch (const Error& error) {
      throw Error(fmt::format("line {}: {}", line, error.what()));
    }
  }
  throw Error("not a PLY file, or cut short: it has no \"end_header\"");
}

void PlyBody::read_header_line(std::string_view keyword, std::string_view rest) {
  constexpr std::size_t most_properties = 1024;
  const std::string_view word = take_word(rest);
  if (keyword == "format") format_ = lower_case(std::string(word));
  if (keyword == "comment" && lower_case(std::string(word)) == "texturefile") {
    texture_files_.emplace_back(rest);
  }
  if (keyword == "element") {
    const auto count = integer_in<std::uint64_t>(trimmed(rest));
    if (!count) throw Error(fmt::format("\"{:.40}\" is not a count", rest));
    elements_.push_back({lower_case(std::string(word)), *count});
  }
  if (keyword != "property") return;
  if (elements_.empty()) throw Error("the property belongs to no element");
  PlyProperty& property = elements_.back().properties.emplace_back();
  if (elements_.back().properties.size() > most_properties)
    throw Error("an element has over 1,024 properties");
  if (word == "list") property.length_type = ply_type_of(take_word(rest));
  property.type = ply_type_of(word == "list" ? take_word(rest) : word);
  property.name = rest;
}

std::optional<double> PlyBody::take(PlyType type) {
  if (is_text_) return number_in(bad_word_ = take_word(line_));
  switch (type) {
    case PlyType::i8: return take_binary<std::int8_t>(rest_, big_endian_);
    case PlyType::u8: return take_binary<std::uint8_t>(rest_, big_endian_);
    case PlyType::i16: return take_binary<std::int16_t>(rest_, big_endian_);
    case PlyType::u16: return take_binary<std::uint16_t>(rest_, big_endian_);
    case PlyType::i32: return take_binary<std::int32_t>(rest_, big_endian_);
    case PlyType::u32: return take_binary<std::uint32_t>(rest_, big_endian_);
    case PlyType::i64: return take_binary<std::int64_t>(rest_, big_endian_);
    case PlyType::u64: return take_binary<std::uint64_t>(rest_, big_endian_);
    case PlyType::f32: return take_binary<float>(rest_, big_endian_);
    default: return take_binary<double>(rest_, big_endian_);
  }
}

const PlyItem& PlyBody::next(const PlyElement& element, std::uint64_t number) {
  if (number % 65536 == 0) import_.report(0);
  const auto fail = [&] {
    const std::string cause =
        bad_word_.empty() ? " is missing or cut short"
                          : fmt::format(": \"{:.40}\" is not a number or a count", bad_word_);
    throw Error(fmt::format("{} {} of {}{}", element.name, number + 1, element.count, cause));
  };
  if (is_text_) {
    skip_blanks(rest_);
    line_ = take_line(rest_);
  }
  item_.numbers.clear();
  item_.starts.assign(1, 0);
  for (const PlyProperty& property : element.properties) {
    const double length = property.length_type ? take(*property.length_type).value_or(-1) : 1;
    if (!(length >= 0 && length <= UINT32_MAX)) fail();
    if (length > 256)
      import_.expect_bytes(std::min<std::size_t>(static_cast<std::size_t>(length), rest_.size()) *
                           sizeof(double));
    for (auto left = static_cast<std::uint32_t>(length); left > 0; --left) {
      const std::optional<double> value = take(property.type);
      if (!value) fail();
      item_.numbers.push_back(*value);
    }
    item_.starts.push_back(item_.numbers.size());
  }
  return item_;
}

}  // namespace gnomon::io
