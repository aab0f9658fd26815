#include <algorithm>
#include <bit>

#include "gnomon/core/internal/utf8.hpp"

#include "model/letter_case.hpp"
#include "script/pattern.hpp"

namespace gnomon::lottie::script {
namespace {

using detail::continues_character;
using detail::count_characters;

/// Charges for going through it once.
std::string_view own_text(const Call& call) {
  const std::string_view text = call.vm.to_string(call.self);
  call.vm.spend(text.size() / 4);
  return text;
}

int length_of(std::string_view text) { return static_cast<int>(count_characters(text)); }

/// `slice`, `substring` and `substr` differ only in how they read their arguments.
template <Id method>
Value part_of_text(const Call& call) {
  const std::string_view text = own_text(call);
  const int length = length_of(text);
  const int least = method == "substring"_id ? 0 : -length;
  const auto from_start = [&](int place) { return place < 0 ? place + length : place; };
  int first = from_start(call.integer(0, 0, least, length));
  int end = method == "substr"_id ? first + call.integer(1, length, 0, length)
                                  : from_start(call.integer(1, length, least, length));
  if (method == "substring"_id && first > end) std::swap(first, end);
  return Value(characters(text, first, std::max(end - first, 0)));
}

Value character_at(const Call& call) {
  const int place = call.integer(0, 0, -1, INT32_MAX);
  return Value(place < 0 ? "" : characters(own_text(call), place, 1));
}

Value code_at(const Call& call) {
  const std::string_view bytes = character_at(call).text();
  if (bytes.empty()) return double{NAN};
  const auto lead = static_cast<std::uint8_t>(bytes[0]);
  std::uint32_t code = lead & 0xFFU >> std::countl_one(lead);
  for (const char byte : bytes.substr(1)) code = code << 6U | (byte & 63U);
  return static_cast<double>(code);
}

/// Calls `visit` with the first match of the first argument, or with all of them.
template <class Visit>
void for_matches(const Call& call, std::string_view text, bool all, const Visit& visit) {
  for (std::size_t from = 0; from <= text.size();) {
    const std::optional<Match> match = find_pattern(call.vm, call[0], text, from);
    if (match) visit(*match);
    if (!match || !all) return;
    from = match->end;
    if (match->end > match->start) continue;
    from += std::max<std::size_t>(characters(text.substr(from, 4), 0, 1).size(), 1);
  }
}

Value index_in_text(const Call& call) {
  const std::string_view text = own_text(call);
  const std::size_t from = characters(text, 0, call.integer(1, 0, 0, INT32_MAX)).size();
  const std::optional<Match> match = find_pattern(call.vm, call[0], text, from);
  return match ? length_of(text.substr(0, match->start)) : -1.0;
}

Value last_index_in_text(const Call& call) {
  const std::string_view text = own_text(call);
  std::size_t last = std::string_view::npos;
  for_matches(call, text, true, [&](const Match& match) { last = match.start; });
  return last <= text.size() ? length_of(text.substr(0, last)) : -1.0;
}

Value split_text(const Call& call) {
  const std::string_view text = own_text(call);
  Object* const parts = call.vm.make_array();
  std::size_t start = 0;
  for_matches(call, text, true, [&](const Match& match) {
    if (match.end == start || match.start == text.size()) return;
    parts->items.emplace_back(text.substr(start, match.start - start));
    start = match.end;
  });
  parts->items.emplace_back(text.substr(start));
  return parts;
}

Value match_text(const Call& call) {
  const bool all = is_global_pattern(call.vm, call[0]);
  Object* found = nullptr;
  for_matches(call, own_text(call), all, [&](const Match& match) {
    if (found == nullptr) found = all ? call.vm.make_array() : match.groups;
    if (all) found->items.push_back(match.groups->items[0]);
  });
  return found != nullptr ? Value(found) : Value(Value::Kind::null);
}

/// Adds a replacement to `parts`, with `$&` and `$1` to `$9` filled in.
void add_replacement(std::string_view replacement, const Match& match, Object& parts) {
  for (std::size_t at = 0; at + 1 < replacement.size(); ++at) {
    const std::size_t group = std::string_view("&123456789").find(replacement[at + 1]);
    if (replacement[at] != '$' || group >= match.groups->items.size()) continue;
    parts.items.emplace_back(replacement.substr(0, at));
    parts.items.push_back(match.groups->items[group]);
    replacement.remove_prefix(at + 2);
    at = std::string_view::npos;  // Wraps round to the start.
  }
  parts.items.emplace_back(replacement);
}

Value replace_in_text(const Call& call, bool all) {
  const std::string_view text = own_text(call);
  Object* const parts = call.vm.make_array();
  std::size_t start = 0;
  for_matches(call, text, all || is_global_pattern(call.vm, call[0]), [&](const Match& match) {
    parts->items.emplace_back(text.substr(start, match.start - start));
    start = match.end;
    if (call.raw(1).is(Value::Kind::closure)) {
      parts->items.push_back(call.vm.call(call.raw(1), {}, match.groups->items));
    } else {
      call.vm.spend(call.text(1).size());
      add_replacement(call.text(1), match, *parts);
    }
  });
  parts->items.emplace_back(text.substr(start));
  return Value(call.vm.join(*parts, ""));
}

Value repeated_text(Interpreter& vm, std::string_view text, std::size_t times) {
  const std::span<char> copies = vm.make_span<char>(text.size() * times);
  vm.spend(copies.size() / 4);
  for (std::size_t i = 0; i < copies.size(); ++i) copies[i] = text[i % text.size()];
  return Value(std::string_view(copies.data(), copies.size()));
}

Value pad_text(const Call& call, bool at_start) {
  const std::string_view text = own_text(call);
  const int missing = std::max(call.integer(0, 0, 0, INT32_MAX) - length_of(text), 0);
  const std::string_view padding = characters(
      repeated_text(call.vm, call.has(1) ? call.text(1) : " ", missing).text(), 0, missing);
  return call.vm.concatenate(at_start ? padding : text, at_start ? text : padding);
}

constexpr Builtin string_methods[] = {
    {"slice"_id, part_of_text<"slice"_id>},
    {"substring"_id, part_of_text<"substring"_id>},
    {"substr"_id, part_of_text<"substr"_id>},
    {"charAt"_id, character_at},
    {"charCodeAt"_id, code_at},
    {"indexOf"_id, index_in_text},
    {"search"_id, index_in_text},
    {"lastIndexOf"_id, last_index_in_text},
    {"split"_id, split_text},
    {"match"_id, match_text},
    {"replace"_id, [](const Call& c) { return replace_in_text(c, false); }},
    {"replaceAll"_id, [](const Call& c) { return replace_in_text(c, true); }},
    {"includes"_id, [](const Call& c) { return Value::boolean(index_in_text(c).number >= 0); }},
    {"startsWith"_id,
     [](const Call& c) { return Value::boolean(own_text(c).starts_with(c.text(0))); }},
    {"endsWith"_id, [](const Call& c) { return Value::boolean(own_text(c).ends_with(c.text(0))); }},
    {"padStart"_id, [](const Call& c) { return pad_text(c, true); }},
    {"padEnd"_id, [](const Call& c) { return pad_text(c, false); }},
    {"toUpperCase"_id,
     [](const Call& c) { return c.vm.make_string(change_case(own_text(c), true)); }},
    {"toLowerCase"_id,
     [](const Call& c) { return c.vm.make_string(change_case(own_text(c), false)); }},
    {"toString"_id, [](const Call& c) { return Value(own_text(c)); }},
    {"valueOf"_id, [](const Call& c) { return Value(own_text(c)); }},
    {"concat"_id, [](const Call& c) { return c.vm.concatenate(own_text(c), c.text(0)); }},
    {"repeat"_id,
     [](const Call& c) { return repeated_text(c.vm, own_text(c), c.integer(0, 0, 0, INT32_MAX)); }},
    {"trim"_id,
     [](const Call& c) {
       std::string_view text = own_text(c);
       text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
       return Value(text.substr(0, text.find_last_not_of(" \t\r\n") + 1));
     }},
};

}  // namespace

std::string_view characters(std::string_view text, std::size_t first, std::size_t count) {
  const auto skip = [&](std::size_t at, std::size_t wanted) {
    for (; wanted > 0 && at < text.size(); --wanted) {
      for (++at; at < text.size() && continues_character(text[at]);) ++at;
    }
    return at;
  };
  const std::size_t start = skip(0, first);
  return text.substr(start, skip(start, count) - start);
}

Value string_member(Interpreter& vm, std::string_view text, Id name) {
  if (name != "length"_id) return find_builtin(string_methods, name);
  vm.spend(text.size() / 8);
  return static_cast<double>(count_characters(text));
}

}  // namespace gnomon::lottie::script
