#include "css/scanner.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

#include <glib.h>

#include "gnomon/core/internal/file.hpp"

namespace gnomon::svg {
namespace {

constexpr int deepest_calculation = 16;

/// `text` starts after the backslash.
void take_escape(std::string_view& text, std::string& out) {
  unsigned code = 0;
  const char* const end =
      std::from_chars(text.data(), text.data() + std::min<std::size_t>(text.size(), 6), code, 16)
          .ptr;
  if (end == text.data()) {
    out += text.substr(0, 1);
    text.remove_prefix(text.empty() ? 0 : 1);
    return;
  }
  text.remove_prefix(end - text.data());
  if (!text.empty() && is_space(text[0])) text.remove_prefix(1);
  char bytes[6];
  out.append(bytes,
             g_unichar_to_utf8(code != 0 && g_unichar_validate(code) ? code : 0xFFFD, bytes));
}

/// One past the string that starts at `at`.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  for (++at; at < text.size() && text[at] != quote; ++at) at += text[at] == '\\' ? 1 : 0;
  return std::min(at + 1, text.size());
}

std::optional<Quantity> with_unit(float count, std::string_view unit, const Units& units) {
  using enum Quantity::Type;
  struct Row {
    std::string_view name;
    Quantity::Type type;
    float size;
  };
  const Vec2 percent = units.viewport / 100.0F;
  for (const Row& row : {Row{"px", length, 1},
                         {"deg", angle, 1},
                         {"s", time, 1},
                         {"ms", time, 0.001F},
                         {"em", length, units.font_size},
                         {"ex", length, units.font_size / 2},
                         {"ch", length, units.font_size / 2},
                         {"rem", length, units.root_font_size},
                         {"pt", length, 96.0F / 72},
                         {"pc", length, 16},
                         {"in", length, 96},
                         {"cm", length, 96 / 2.54F},
                         {"mm", length, 96 / 25.4F},
                         {"q", length, 96 / 101.6F},
                         {"vw", length, percent.x},
                         {"vh", length, percent.y},
                         {"vmin", length, std::min(percent.x, percent.y)},
                         {"vmax", length, std::max(percent.x, percent.y)},
                         {"turn", angle, 360},
                         {"grad", angle, 0.9F},
                         {"rad", angle, 180 / std::numbers::pi_v<float>}}) {
    if (same_word(row.name, unit)) return Quantity{row.type, count * row.size};
  }
  return std::nullopt;
}

std::optional<Quantity> read_product(Scanner& scanner, const Units& units, int depth) {
  std::optional<Quantity> product = scanner.quantity(units, depth);
  while (product && (scanner.peek() == '*' || scanner.peek() == '/')) {
    const bool divides = scanner.take('/') || !scanner.take('*');
    std::optional<Quantity> factor = scanner.quantity(units, depth);
    if (factor && !divides && factor->type != Quantity::Type::number) std::swap(factor, product);
    if (!factor || factor->type != Quantity::Type::number || (divides && factor->amount == 0)) {
      return std::nullopt;
    }
    const float scale = divides ? 1 / factor->amount : factor->amount;
    product->amount *= scale;
    product->fraction *= scale;
  }
  return product;
}

std::optional<Quantity> read_sum(Scanner& scanner, const Units& units, int depth) {
  std::optional<Quantity> sum = read_product(scanner, units, depth);
  while (sum && (scanner.peek() == '+' || scanner.peek() == '-')) {
    const float sign = scanner.take('-') || !scanner.take('+') ? -1 : 1;
    const std::optional<Quantity> term = read_product(scanner, units, depth);
    if (!term || term->type != sum->type) return std::nullopt;
    sum = {sum->type, sum->amount + sign * term->amount, sum->fraction + sign * term->fraction,
           sum->has_percent || term->has_percent};
  }
  return sum;
}

std::optional<Quantity> calculate(const Call& call, const Units& units, int depth) {
  std::vector<Quantity> terms;
  Scanner scanner(call.arguments);
  do {
    const std::optional<Quantity> term = read_sum(scanner, units, depth);
    // Percentages are not known yet, so they cannot be compared with lengths.
    if (!term || (!terms.empty() && term->has_percent != terms[0].has_percent)) return std::nullopt;
    terms.push_back(*term);
  } while (scanner.take(','));
  if (!scanner.at_end()) return std::nullopt;
  const auto less = [](const Quantity& a, const Quantity& b) {
    return std::pair(a.fraction, a.amount) < std::pair(b.fraction, b.amount);
  };
  if (call.name == "min") return std::ranges::min(terms, less);
  if (call.name == "max") return std::ranges::max(terms, less);
  if (call.name == "clamp" && terms.size() == 3) {
    return std::max(terms[0], std::min(terms[1], terms[2], less), less);
  }
  if ((call.name == "calc" || call.name.empty()) && terms.size() == 1) return terms[0];
  return std::nullopt;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

bool same_word(std::string_view a, std::string_view b) {
  return std::ranges::equal(
      a, b, [](char x, char y) { return x == y || ((x ^ y) == 32 && g_ascii_isalpha(x)); });
}

int index_in(std::string_view choices, std::string_view word) {
  for (int index = 0; !choices.empty(); ++index) {
    const std::string_view choice = choices.substr(0, choices.find(' '));
    if (same_word(choice, word)) return index;
    choices.remove_prefix(std::min(choice.size() + 1, choices.size()));
  }
  return -1;
}

std::size_t find_outside(std::string_view text, std::string_view stops, std::size_t from) {
  std::size_t depth = 0;
  for (std::size_t at = from; at < text.size(); ++at) {
    const char c = text[at];
    if (depth == 0 && stops.find(c) != std::string_view::npos) return at;
    if (c == '\\') ++at;
    if (c == '"' || c == '\'') at = end_of_string(text, at) - 1;
    if (c == '(' || c == '[' || c == '{') ++depth;
    if ((c == ')' || c == ']' || c == '}') && depth > 0) --depth;
  }
  return text.size();
}

Words split_outside(std::string_view text, std::string_view separators) {
  Words parts;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = find_outside(text, separators, at);
    if (const std::string_view part = trimmed(text.substr(at, end - at)); !part.empty()) {
      parts.push_back(part);
    }
    at = end + 1;
  }
  return parts;
}

std::string without_comments(std::string_view text) {
  std::string kept;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at + 1;
    if (text.substr(at, 2) == "/*") {
      at = std::min(text.find("*/", at + 2), text.size()) + 2;
      kept += ' ';
      continue;
    }
    if (text[at] == '"' || text[at] == '\'') end = end_of_string(text, at);
    kept += text.substr(at, end - at);
    at = end;
  }
  return kept;
}

std::string unquoted(std::string_view text) {
  text = trimmed(text);
  if (text.size() >= 2 && (text[0] == '"' || text[0] == '\'') && text.back() == text[0]) {
    text = text.substr(1, text.size() - 2);
  }
  std::string plain;
  for (std::size_t at = 0; (at = text.find('\\')) != std::string_view::npos;) {
    plain += text.substr(0, at);
    text.remove_prefix(at + 1);
    take_escape(text, plain);
  }
  return plain += text;
}

char Scanner::peek() {
  while (!rest_.empty() && is_space(rest_.front())) rest_.remove_prefix(1);
  return rest_.empty() ? '\0' : rest_.front();
}

bool Scanner::take(char letter) {
  if (peek() != letter || rest_.empty()) return false;
  rest_.remove_prefix(1);
  return true;
}

std::optional<double> Scanner::number() {
  const std::string_view text = peek() == '+' ? rest_.substr(1) : rest_;
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || !(std::abs(value) < 3e38)) return std::nullopt;
  rest_.remove_prefix(end - rest_.data());
  return value;
}

std::string Scanner::identifier() {
  std::string name;
  peek();
  while (!rest_.empty()) {
    const char c = rest_.front();
    if (!g_ascii_isalnum(c) && c != '-' && c != '_' && c != '\\' && (c & 0x80) == 0) break;
    rest_.remove_prefix(1);
    if (c == '\\') {
      take_escape(rest_, name);
    } else {
      name += c;
    }
  }
  return name;
}

std::optional<Call> Scanner::call() {
  Scanner ahead = *this;
  std::string name = ahead.identifier();
  if (!ahead.take('(')) return std::nullopt;
  const std::size_t end = find_outside(ahead.rest_, ")");
  if (end == ahead.rest_.size()) return std::nullopt;
  rest_ = ahead.rest_.substr(end + 1);
  return Call{detail::lower_case(std::move(name)), trimmed(ahead.rest_.substr(0, end))};
}

std::optional<Quantity> Scanner::quantity(const Units& units, int depth) {
  Scanner ahead = *this;
  std::optional<Quantity> result;
  if (const std::optional<double> number = ahead.number()) {
    const auto amount = static_cast<float>(*number);
    std::size_t letters = 0;
    while (letters < ahead.rest_.size() && g_ascii_isalpha(ahead.rest_[letters])) ++letters;
    if (ahead.rest_.starts_with('%')) {
      result = {Quantity::Type::length, 0, amount / 100, true};
      letters = 1;
    } else if (letters > 0) {
      result = with_unit(amount, ahead.rest_.substr(0, letters), units);
    } else {
      result = {Quantity::Type::number, amount};
    }
    ahead.rest_.remove_prefix(letters);
  } else if (const std::optional<Call> inner = ahead.call(); inner && depth < deepest_calculation) {
    result = calculate(*inner, units, depth + 1);
  }
  if (!result || !std::isfinite(result->amount + result->fraction)) return std::nullopt;
  *this = ahead;
  return result;
}

std::optional<Call> parse_call(std::string_view text) {
  Scanner scanner(text);
  std::optional<Call> call = scanner.call();
  return scanner.at_end() ? call : std::nullopt;
}

std::optional<Quantity> parse_quantity(std::string_view text, const Units& units) {
  Scanner scanner(text);
  const std::optional<Quantity> quantity = scanner.quantity(units);
  return scanner.at_end() ? quantity : std::nullopt;
}

std::optional<std::string> parse_url(std::string_view text) {
  const std::optional<Call> call = parse_call(text);
  return call && call->name == "url" ? std::optional(unquoted(call->arguments)) : std::nullopt;
}

std::optional<std::vector<Quantity>> parse_quantities(std::string_view text, const Units& units) {
  std::vector<Quantity> all;
  for (Scanner scanner(text); !scanner.at_end(); scanner.take(',')) {
    const std::optional<Quantity> quantity = scanner.quantity(units);
    if (!quantity) return std::nullopt;
    all.push_back(*quantity);
  }
  return all;
}

}  // namespace gnomon::svg
