#pragma once

#include "import.hpp"

// An FBX file, text or binary, is a tree of named records that hold values.
namespace gnomon::io::fbx {

struct Value {
  /// The binary format's letter. All whole numbers are 'L', other numbers 'D', and text and bytes
  /// 'S'. Arrays have lower case, and 'a' is one that is still text.
  char type = 'L';
  bool is_deflated = false;
  std::uint32_t count = 0;
  std::int64_t whole = 0;
  double number = 0;
  std::string_view bytes;
};

struct Record {
  std::string_view name;
  std::vector<Value> values;
  std::vector<Record> children;
  std::uint64_t place = 0;  ///< A line, or in a binary file a byte.
  bool is_binary = false;

  explicit operator bool() const { return !name.empty(); }
  /// The first child of that name, or an empty record.
  const Record& operator[](std::string_view child) const;
  /// These give nothing or 0 for what is missing or of another kind.
  std::string_view text(std::size_t index = 0) const;
  std::int64_t whole(std::size_t index = 0) const;
  std::optional<double> number(std::size_t index = 0) const;
  /// The array that it holds, counted against the limit.
  std::vector<double> array(Import& import) const;
  [[noreturn]] void fail(std::string_view cause) const;
};

/// The records refer to `bytes`.
Record parse_records(std::string_view bytes, Import& import);

/// Writes a binary file of version 7500.
class RecordWriter {
 public:
  RecordWriter();

  /// Each value is a whole number, a text, or a vector of doubles or of 32-bit integers.
  template <class... Values>
  void open(std::string_view name, const Values&... values) {
    start(name);
    (write(values), ...);
    end_values(sizeof...(values));
  }
  void close();
  template <class... Values>
  void add(std::string_view name, const Values&... values) {
    open(name, values...);
    close();
  }
  std::string finish();

 private:
  void start(std::string_view name);
  void end_values(std::size_t count);
  void write(std::int64_t whole);
  void write(std::int32_t whole);
  void write(std::string_view text);
  void write(const std::vector<double>& numbers);
  void write(const std::vector<std::int32_t>& numbers);

  std::string bytes_;
  std::vector<std::pair<std::size_t, std::size_t>>
      open_;  // Where each starts, and its children do.
};

}  // namespace gnomon::io::fbx
