#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

#include "gnomon/lottie/lottie.hpp"

namespace gnomon::lottie {

class JsonDocument;

/// A place in a JSON document. Exporters leave much out, so asking for what is missing, or is of
/// another type, is no error: it gives an absent value or the fallback.
class Json {
 public:
  struct Iterator;

  Json(const JsonDocument& document, const nlohmann::json* value)
      : document_(&document), value_(value) {}

  /// Present and not null.
  explicit operator bool() const;
  bool is_object() const;
  bool is_array() const;

  Json operator[](std::string_view key) const;
  Json at(std::size_t index) const;
  /// An array's first element, or else itself.
  Json first() const { return is_array() ? at(0) : *this; }
  /// Of an array; else 0.
  std::size_t size() const;
  Iterator begin() const;
  Iterator end() const;

  /// Booleans and numerals in quotes count too. Throws for what a float cannot hold.
  std::optional<double> number() const;
  double number(double fallback) const { return number().value_or(fallback); }
  int integer(int fallback) const;
  bool flag() const { return number(0) != 0; }
  std::string_view text() const;
  /// Text, or a number as text: what an id may be.
  std::string id() const;

  /// The value itself, whose address tells it from all others. Null if it is absent.
  const nlohmann::json* identity() const { return value_; }
  /// As in "layers[2].ks". It searches the whole document.
  std::string place() const;
  /// Throws "file: layers[2].ks: cause".
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  const JsonDocument* document_;
  const nlohmann::json* value_;
};

struct Json::Iterator {
  Json array;
  std::size_t index;

  Json operator*() const { return array.at(index); }
  void operator++() { ++index; }
  bool operator!=(const Iterator& other) const { return index != other.index; }
};

inline Json::Iterator Json::begin() const { return {*this, 0}; }
inline Json::Iterator Json::end() const { return {*this, size()}; }

class JsonDocument {
 public:
  /// Throws an Error that starts with `name`.
  JsonDocument(std::string_view text, std::string name, const LottieLimits& limits);
  ~JsonDocument();

  Json root() const { return {*this, root_.get()}; }
  const std::string& name() const { return name_; }
  /// "layers[2].ks", or nothing for the root.
  std::string place_of(const nlohmann::json* value) const;

  /// Whether `text` is JSON at all.
  static bool accepts(std::string_view text);

 private:
  std::string name_;
  std::unique_ptr<nlohmann::json> root_;
};

}  // namespace gnomon::lottie
