#include "collada/document.hpp"

#include <numeric>

#include <fmt/format.h>

#include "formats/text.hpp"

namespace gnomon::io::collada {
namespace {

std::size_t line_at(std::string_view text, std::ptrdiff_t offset) {
  return 1 + std::ranges::count(text.substr(0, std::max<std::ptrdiff_t>(offset, 0)), '\n');
}

/// A list may be broken by comments.
template <class Visit>
void for_each_word(Xml element, const Visit& visit) {
  for (const Xml piece : element.children()) {
    for (std::string_view rest = trimmed(piece.value()); !rest.empty();) visit(take_word(rest));
  }
}

}  // namespace

std::string_view name_of(Xml element) {
  const std::string_view name = attribute_of(element, "name");
  return name.empty() ? attribute_of(element, "id") : name;
}

Xml extra_of(Xml element, const char* name) {
  for (const Xml extra : element.children("extra")) {
    for (const Xml technique : extra.children("technique")) {
      if (const Xml found = technique.child(name)) return found;
    }
  }
  return {};
}

glm::dmat4 matrix_of(std::span<const double> numbers) {
  glm::dmat4 matrix(1);
  for (int i = 0; i < 16; ++i) matrix[i % 4][i / 4] = numbers[i];
  return matrix;
}

DVec3 Source::vector(std::size_t item) const {
  DVec3 vector(0);
  std::copy_n(&numbers[item * width], std::min<std::size_t>(width, 3), &vector.x);
  return vector;
}

Document::Document(const LazyBytes& file, Import& import) : import_(import), text_(file.read()) {
  constexpr std::uint64_t element_bytes = 64;
  import.charge(std::ranges::count(text_, '<') * element_bytes);
  const pugi::xml_parse_result result = xml_.load_buffer(text_.data(), text_.size());
  // Also what was read of a damaged file is held to the limit, which says more.
  std::size_t depth = 0;
  for (Xml at = xml_.first_child(); !at.empty();) {
    if (const std::string_view id = attribute_of(at, "id"); !id.empty()) {
      by_id_.try_emplace({id, tag_of(at).ends_with("_array") ? "array" : tag_of(at)}, at);
    }
    if (!at.first_child().empty()) {
      import.check_depth(++depth);
      at = at.first_child();
      continue;
    }
    for (; depth > 0 && !at.next_sibling(); --depth) at = at.parent();
    at = at.next_sibling();
  }
  if (!result) {
    throw Error(fmt::format("line {}: the XML is damaged or cut short: {}",
                            line_at(text_, result.offset), result.description()));
  }
  if (!root()) throw Error("not a Collada file: it has no <COLLADA>");
}

void Document::fail(Xml element, std::string_view cause) const {
  throw Error(fmt::format("line {}: <{}>: {}", line_at(text_, element.offset_debug()),
                          tag_of(element), cause));
}

Xml Document::find(std::string_view url, std::string_view tag) const {
  url = trimmed(url);
  if (url.starts_with('#')) url.remove_prefix(1);
  auto found = by_id_.find({url, tag});
  if (found == by_id_.end()) found = by_id_.find({percent_decoded(url), tag});
  return found == by_id_.end() ? Xml() : found->second;
}

Xml Document::follow(Xml element, const char* attribute, std::string_view tag) const {
  const std::string_view url = attribute_of(element, attribute);
  const Xml found = find(url, tag);
  if (!found && !element.empty()) {
    import_.warn(fmt::format("the {} \"{}\" is not in the file", tag, url));
  }
  return found;
}

std::vector<double> Document::numbers(Xml element, std::size_t least) const {
  std::vector<double> numbers;
  for_each_word(element, [&](std::string_view word) {
    const std::optional<double> number = number_in(word);
    if (!number) fail(element, fmt::format("\"{:.40}\" is not a number", word));
    numbers.push_back(*number);
  });
  import_.charge(numbers.size() * sizeof(float));
  if (numbers.size() < least)
    fail(element, fmt::format("it has {} of {} numbers", numbers.size(), least));
  return numbers;
}

double Document::number(Xml element, double otherwise) const {
  const std::vector<double> all = numbers(element);
  return all.empty() || !(std::abs(all[0]) < 1e30) ? otherwise : all[0];
}

std::vector<std::uint32_t> Document::indices(Xml element) const {
  std::vector<std::uint32_t> indices;
  for_each_word(element, [&](std::string_view word) {
    const auto index = word == "-1" ? no_index : integer_in<std::uint32_t>(word);
    if (!index) fail(element, fmt::format("\"{:.40}\" is not an index", word));
    indices.push_back(*index);
  });
  import_.charge(indices.size() * sizeof(std::uint32_t));
  return indices;
}

std::size_t Document::count(Xml element, const char* attribute, std::size_t otherwise) const {
  if (!element.attribute(attribute)) return otherwise;
  const auto count = integer_in<std::uint32_t>(trimmed(attribute_of(element, attribute)));
  if (!count) fail(element, fmt::format("its {} is not a whole number", attribute));
  return *count;
}

Source Document::read_source(Xml element) const {
  // Some exporters leave out the element between.
  const Xml holder = element.child("technique_common");
  const Xml accessor = (holder.empty() ? element : holder).child("accessor");
  if (!accessor) fail(element, "it has no <accessor>");
  const Xml array = find(attribute_of(accessor, "source"), "array");
  if (!array) fail(accessor, "its array is not in the file");
  const std::size_t stride = std::max<std::size_t>(count(accessor, "stride", 1), 1);
  const std::size_t offset = count(accessor, "offset", 0);

  // A parameter without a name is passed over, unless none has one.
  std::vector<std::size_t> picked;
  std::size_t place = 0;
  for (const Xml parameter : accessor.children("param")) {
    const std::size_t end = place + (attribute_of(parameter, "type") == "float4x4" ? 16 : 1);
    for (; place < std::min(end, stride); ++place) {
      if (!attribute_of(parameter, "name").empty()) picked.push_back(place);
    }
  }
  if (picked.empty() || picked.size() == place) {
    picked.resize(std::min<std::size_t>(stride, 64));
    std::iota(picked.begin(), picked.end(), 0);
  }

  Source source{count(accessor, "count", 0), picked.size()};
  const auto pick = [&](const auto& all, auto& items) {
    if (source.count > 0 && offset + (source.count - 1) * stride + picked.back() >= all.size()) {
      fail(accessor, fmt::format("it needs {} items of {}, but its array has {} values",
                                 source.count, stride, all.size()));
    }
    for (std::size_t i = 0; i < source.count; ++i) {
      for (const std::size_t at : picked) items.push_back(all[offset + i * stride + at]);
    }
  };
  if (tag_of(array) == "float_array" || tag_of(array) == "int_array") {
    pick(numbers(array), source.numbers);
  } else {
    std::vector<std::string_view> words;
    for_each_word(array, [&](std::string_view word) { words.push_back(word); });
    import_.charge(words.size() * sizeof(std::string_view));
    pick(words, source.names);
  }
  return source;
}

const Source& Document::source(Xml input, Xml owner, std::size_t width) {
  if (!input) fail(owner, "it lacks an <input>");
  const Xml element = find(attribute_of(input, "source"), "source");
  if (!element)
    fail(input, fmt::format("the source \"{}\" is not in the file", attribute_of(input, "source")));
  auto known = sources_.find(element);
  if (known == sources_.end()) known = sources_.emplace(element, read_source(element)).first;
  const Source& found = known->second;
  if (found.count > 0 &&
      (width == 0 ? found.names.empty() : found.numbers.empty() || found.width < width)) {
    fail(input, width == 0 ? "its source must hold names"
                           : fmt::format("its source must have {} numbers an item", width));
  }
  return found;
}

}  // namespace gnomon::io::collada
