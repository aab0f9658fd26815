#include "gnomon/core/internal/json_census.hpp"

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/limits.hpp"

namespace gnomon::detail {
namespace {

/// Follows JSON just far enough to count its values. What is wrong with it is left to the parser.
class JsonCensus {
 public:
  explicit JsonCensus(const JsonLimits& limits) : limits_(limits) {}

  void add(std::string_view text) {
    for (const char letter : text) in_string_ ? add_to_string(letter) : add_mark(letter);
    if (values_ > limits_.values) {
      throw Error(over_limit(limits_.values, "JSON values", "json_values"));
    }
    if (commas_in_nodes_ > 0 && commas_in_nodes_ >= limits_.nodes) {
      throw Error("nodes: " + over_limit(limits_.nodes, "nodes", "nodes"));
    }
  }

 private:
  void add_to_string(char letter) {
    in_string_ = escaped_ || letter != '"';
    escaped_ = !escaped_ && letter == '\\';
    if (depth_ == 1 && in_string_ && top_key_.size() < 8) top_key_ += letter;
  }

  void add_mark(char letter) {
    switch (letter) {
      case '"':
        in_string_ = true;
        if (depth_ == 1) top_key_.clear();
        return;
      case ']':
      case '}': depth_ -= depth_ > 0 ? 1 : 0; return;
      case '[':
      case '{':
        if (++depth_ > limits_.nesting) {
          throw Error(over_limit(limits_.nesting, "levels of nesting in JSON", "nesting"));
        }
        if (depth_ == 2) in_nodes_ = top_key_ == "nodes";
        break;
      case ',': commas_in_nodes_ += depth_ == 2 && in_nodes_ ? 1 : 0; break;
      case ':': break;
      default: return;
    }
    ++values_;
  }

  const JsonLimits& limits_;
  std::uint64_t values_ = 0;
  std::uint64_t depth_ = 0;
  std::uint64_t commas_in_nodes_ = 0;
  std::string top_key_;
  bool in_nodes_ = false;
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace

std::string_view read_json(const LazyBytes& bytes, const JsonLimits& limits) {
  constexpr std::size_t step = 1U << 20U;
  const LazyBytes text = utf8_text(bytes);
  JsonCensus census(limits);
  for (std::size_t at = 0; at < text.size(); at += step) census.add(text.part(at, step).read());
  return text.read();
}

}  // namespace gnomon::detail
