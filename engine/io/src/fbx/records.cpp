#include "fbx/records.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include "formats/text.hpp"

namespace gnomon::io::fbx {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view binary_magic = "Kaydara FBX Binary  \0\x1A\0"sv;
constexpr std::size_t wide_header = 25;  // Of a record since version 7500, without its name.

std::size_t item_size(char type) {
  return type == 'b' || type == 'c'   ? 1
         : type == 'i' || type == 'f' ? 4
         : type == 'l' || type == 'd' ? 8
                                      : 0;
}

Value take_binary_value(std::string_view& bytes, const Record& record) {
  const auto take = [&](std::size_t size) {
    if (size > bytes.size()) record.fail("a value runs past its end");
    return std::exchange(bytes, bytes.substr(size)).substr(0, size);
  };
  const char type = take(1)[0];
  switch (type) {
    case 'B':
    case 'C':
    case 'Z': return {.whole = binary_at<std::uint8_t>(take(1), 0)};
    case 'Y': return {.whole = binary_at<std::int16_t>(take(2), 0)};
    case 'I': return {.whole = binary_at<std::int32_t>(take(4), 0)};
    case 'L': return {.whole = binary_at<std::int64_t>(take(8), 0)};
    case 'F': return {.type = 'D', .number = binary_at<float>(take(4), 0)};
    case 'D': return {.type = 'D', .number = binary_at<double>(take(8), 0)};
    case 'R':
    case 'S': return {.type = 'S', .bytes = take(binary_at<std::uint32_t>(take(4), 0))};
    default: break;
  }
  if (item_size(type) == 0) record.fail("a value is of an unknown type");
  const auto [count, encoding, size] = binary_at<std::array<std::uint32_t, 3>>(take(12), 0);
  return {.type = type, .is_deflated = encoding != 0, .count = count, .bytes = take(size)};
}

/// A record is where it ends, the number and the length of its values, its name, those values, and
/// the records inside it. Zeros end a list of records.
Record parse_binary(std::string_view bytes, Import& import) {
  const std::size_t word = binary_at<std::uint32_t>(bytes, binary_magic.size()) >= 7500 ? 8 : 4;
  const auto word_at = [&](std::size_t at) -> std::uint64_t {
    return word == 8 ? binary_at<std::uint64_t>(bytes, at) : binary_at<std::uint32_t>(bytes, at);
  };
  Record file;
  std::vector<std::pair<Record*, std::uint64_t>> open{{&file, bytes.size()}};  // With their ends.
  for (std::size_t at = binary_magic.size() + 4; !open.empty();) {
    const auto [parent, parent_end] = open.back();
    const std::uint64_t end = word_at(at);
    if (at >= parent_end || end == 0) {
      at = parent_end;
      open.pop_back();
      continue;
    }
    const std::size_t name_at = at + 3 * word + 1;
    const std::size_t values_at = name_at + binary_at<std::uint8_t>(bytes, name_at - 1);
    const std::uint64_t length = word_at(at + 2 * word);
    if (end > parent_end || values_at > end || length > end - values_at) {
      throw Error(fmt::format("byte {}: a record is damaged or cut short", at));
    }
    Record& record = parent->children.emplace_back(
        Record{bytes.substr(name_at, values_at - name_at), {}, {}, at, true});
    import.charge(sizeof(Record));
    for (std::string_view rest = bytes.substr(values_at, length); !rest.empty();) {
      import.charge(sizeof(Value));
      record.values.push_back(take_binary_value(rest, record));
    }
    at = values_at + length;
    import.check_depth(open.size());
    open.emplace_back(&record, end);
  }
  return file;
}

class TextParser {
 public:
  TextParser(std::string_view text, Import& import) : rest_(text), import_(import) {}

  Record run() {
    Record file;
    std::vector<Record*> open{&file};
    Record* last = nullptr;  // Which takes the values that follow.
    while (skip_space()) {
      if (rest_[0] == '{') {
        import_.check_depth(open.size());
        open.push_back(last != nullptr ? std::exchange(last, nullptr) : &add(*open.back(), ""));
        take(1);
      } else if (rest_[0] == '}') {
        if (open.size() == 1) fail("there is a } too many");
        open.pop_back();
        last = nullptr;
        take(1);
      } else if (rest_[0] == '"') {
        take(1);
        add_value(last, {.type = 'S', .bytes = take(rest_.find('"'))});
        take(1);
      } else {
        const std::string_view word = take(std::ranges::find_if(rest_, ends_word) - rest_.begin());
        if (!rest_.starts_with(':')) {
          add_value(last, value_of(word));
          continue;
        }
        take(1);
        if (word == "a" && open.size() > 1) {
          open.back()->values = {{.type = 'a', .bytes = take(rest_.find('}'))}};
        } else {
          last = &add(*open.back(), word);
        }
      }
    }
    if (open.size() > 1) fail("the file is cut short");
    return file;
  }

 private:
  static bool ends_word(char letter) {
    return is_blank(letter) || ",:{};\""sv.find(letter) != std::string_view::npos;
  }
  static Value value_of(std::string_view word) {
    if (const auto whole = integer_in(word)) return {.whole = *whole};
    if (const auto number = number_in(word)) return {.type = 'D', .number = *number};
    return {.type = 'S', .bytes = word};
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("line {}: {}", line_, cause));
  }

  std::string_view take(std::size_t size) {
    if (size > rest_.size()) fail("the file is cut short");
    const std::string_view taken = std::exchange(rest_, rest_.substr(size)).substr(0, size);
    line_ += std::ranges::count(taken, '\n');
    return taken;
  }

  /// Commas and comments too. Returns whether anything is left.
  bool skip_space() {
    while (!rest_.empty() && (is_blank(rest_[0]) || rest_[0] == ',' || rest_[0] == ';')) {
      take(rest_[0] == ';' ? std::min(rest_.find_first_of("\r\n"), rest_.size()) : 1);
    }
    return !rest_.empty();
  }

  Record& add(Record& parent, std::string_view name) {
    import_.charge(sizeof(Record));
    return parent.children.emplace_back(Record{name, {}, {}, line_});
  }

  void add_value(Record* record, const Value& value) {
    if (record == nullptr) fail("not an FBX file, or damaged: a value has no name");
    import_.charge(sizeof(Value));
    record->values.push_back(value);
  }

  std::string_view rest_;
  Import& import_;
  std::uint64_t line_ = 1;
};

std::vector<double> text_array(std::string_view text, const Record& record) {
  std::vector<double> numbers;
  while (!(text = trimmed(text)).empty()) {
    const std::string_view word = trimmed(text.substr(0, text.find(',')));
    text.remove_prefix(std::min(text.find(','), text.size() - 1) + 1);
    std::optional<double> number = number_in(word);
    if (!number) record.fail(fmt::format("\"{:.40}\" is not a number", word));
    // These floats are written as their bits, since every third is really two 16-bit numbers.
    const auto bits = record.name == "KeyAttrDataFloat" ? integer_in(word) : std::nullopt;
    if (bits && (numbers.size() % 4 == 2 || std::abs(*number) >= 1U << 23U)) {
      number = std::bit_cast<float>(static_cast<std::uint32_t>(*bits));
    }
    numbers.push_back(*number);
  }
  return numbers;
}

template <class Number>
void append_bytes(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

template <class Number>
void append_array(std::string& bytes, char type, const std::vector<Number>& numbers) {
  const std::size_t size = numbers.size() * sizeof(Number);
  if (size > INT32_MAX) throw Error("a mesh has an array of over 2 GiB");
  bytes += type;
  for (const std::size_t word : {numbers.size(), std::size_t{0}, size})
    append_bytes(bytes, static_cast<std::uint32_t>(word));
  if (size > 0) bytes.append(reinterpret_cast<const char*>(numbers.data()), size);
}

}  // namespace

const Record& Record::operator[](std::string_view child) const {
  static const Record none;
  const auto found = std::ranges::find(children, child, &Record::name);
  return found == children.end() ? none : *found;
}

std::string_view Record::text(std::size_t index) const {
  return index < values.size() && values[index].type == 'S' ? values[index].bytes : "";
}

std::int64_t Record::whole(std::size_t index) const {
  return index < values.size() ? values[index].whole : 0;
}

std::optional<double> Record::number(std::size_t index) const {
  if (index >= values.size()) return {};
  if (values[index].type == 'L') return values[index].whole;
  if (values[index].type == 'D' && std::abs(values[index].number) < 1e30)
    return values[index].number;
  return {};
}

std::vector<double> Record::array(Import& import) const {
  std::vector<double> numbers;
  if (values.empty()) return numbers;
  const Value& value = values[0];
  const std::size_t size = item_size(value.type);
  if (size == 0) {
    if (value.type == 'a') numbers = text_array(value.bytes, *this);
    for (std::size_t i = 0; number(i); ++i) numbers.push_back(*number(i));
    import.charge(numbers.size() * sizeof(float));
    return numbers;
  }
  constexpr std::size_t best_deflate_ratio = 1032;
  std::string_view bytes = value.bytes;
  uLongf length = value.count * size;
  if (length > bytes.size() * (value.is_deflated ? best_deflate_ratio : 1))
    fail("its array is cut short");
  import.charge(value.count * sizeof(float));
  std::string inflated(value.is_deflated ? length : 0, '\0');
  if (!inflated.empty()) {
    const int status = uncompress(reinterpret_cast<Bytef*>(inflated.data()), &length,
                                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    if (status != Z_OK || length != inflated.size()) fail("its compressed array is damaged");
    bytes = inflated;
  }
  numbers.resize(value.count);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    switch (value.type) {
      case 'd': numbers[i] = binary_at<double>(bytes, i * size); break;
      case 'f': numbers[i] = binary_at<float>(bytes, i * size); break;
      case 'i': numbers[i] = binary_at<std::int32_t>(bytes, i * size); break;
      case 'l': numbers[i] = static_cast<double>(binary_at<std::int64_t>(bytes, i * size)); break;
      default: numbers[i] = binary_at<std::uint8_t>(bytes, i);
    }
  }
  return numbers;
}

void Record::fail(std::string_view cause) const {
  throw Error(fmt::format("{} {}: {:.40}: {}", is_binary ? "byte" : "line", place, name, cause));
}

Record parse_records(std::string_view bytes, Import& import) {
  return bytes.starts_with(binary_magic.substr(0, 18)) ? parse_binary(bytes, import)
                                                       : TextParser(bytes, import).run();
}

RecordWriter::RecordWriter() : bytes_(binary_magic) { append_bytes<std::uint32_t>(bytes_, 7500); }

void RecordWriter::start(std::string_view name) {
  open_.emplace_back(bytes_.size(), 0);
  bytes_.append(wide_header - 1, '\0').append(1, static_cast<char>(name.size())).append(name);
  open_.back().second = bytes_.size();
}

void RecordWriter::end_values(std::size_t count) {
  auto& [start, children] = open_.back();
  const std::array<std::uint64_t, 2> words{count, bytes_.size() - children};
  std::memcpy(&bytes_[start + sizeof words[0]], words.data(), sizeof words);
  children = bytes_.size();
}

void RecordWriter::close() {
  const auto [start, children] = open_.back();
  open_.pop_back();
  if (bytes_.size() > children) bytes_.append(wide_header, '\0');
  const std::uint64_t end = bytes_.size();
  std::memcpy(&bytes_[start], &end, sizeof end);
}

std::string RecordWriter::finish() { return std::move(bytes_.append(wide_header, '\0')); }

void RecordWriter::write(std::int64_t whole) {
  bytes_ += 'L';
  append_bytes(bytes_, whole);
}

void RecordWriter::write(std::int32_t whole) {
  bytes_ += 'I';
  append_bytes(bytes_, whole);
}

void RecordWriter::write(std::string_view text) {
  bytes_ += 'S';
  append_bytes(bytes_, static_cast<std::uint32_t>(text.size()));
  bytes_ += text;
}

void RecordWriter::write(const std::vector<double>& numbers) { append_array(bytes_, 'd', numbers); }
void RecordWriter::write(const std::vector<std::int32_t>& numbers) {
  append_array(bytes_, 'i', numbers);
}

}  // namespace gnomon::io::fbx
