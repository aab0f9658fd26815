// Regular expressions, which text expressions use to format numbers. A library's matcher cannot be
// stopped, so this one backtracks over the pattern's own text and pays a step for each move.
#include "script/pattern.hpp"

#include <algorithm>
#include <charconv>

namespace gnomon::lottie::script {
namespace {

constexpr std::size_t no_match = std::string_view::npos;

bool is_word_byte(char c) {
  return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
}

class Matcher {
 public:
  Matcher(Interpreter& vm, std::string_view pattern, std::string_view flags, std::string_view text)
      : vm_(vm),
        pattern_(pattern),
        text_(text),
        ignores_case_(flags.find('i') != std::string_view::npos),
        by_lines_(flags.find('m') != std::string_view::npos),
        captures_(vm.make_span<Value>(pattern.size() + 1)) {}

  std::optional<Match> search(std::size_t from) {
    for (std::size_t start = from; start <= text_.size(); start += width_at(start)) {
      const std::size_t end = alternatives(0, start, nullptr);
      if (end == no_match) continue;
      Object* const groups = vm_.make_array({Value(text_.substr(start, end - start))}).object;
      for (std::size_t p = 0; p < pattern_.size(); p = pattern_[p] == '(' ? p + 1 : atom_end(p)) {
        if (pattern_[p] == '(' && symbol(p + 1) != '?') groups->items.push_back(captures_[p]);
      }
      return Match{start, end, groups};
    }
    return std::nullopt;
  }

 private:
  /// An atom with its quantifier, part of the way through its repetitions.
  struct Repetition {
    std::size_t atom = 0;
    std::size_t after = 0;  ///< Where the pattern goes on.
    int least = 1;
    int most = 1;
    bool lazy = false;
    int done = 0;
    std::size_t start = no_match;  ///< In the text, of the turn in progress.
    const Repetition* outer = nullptr;
  };

  char symbol(std::size_t p) const { return p < pattern_.size() ? pattern_[p] : '\0'; }
  std::size_t width_at(std::size_t at) const {
    return std::max<std::size_t>(characters(text_.substr(at, 4), 0, 1).size(), 1);
  }

  std::size_t atom_end(std::size_t p) {
    int depth = 0;
    for (bool in_class = false; p < pattern_.size();) {
      vm_.spend(1);
      const char c = pattern_[p];
      p += c == '\\' ? 2 : characters(pattern_.substr(p, 4), 0, 1).size();
      if (c == '[' || c == ']') in_class = c == '[';
      if (!in_class) depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (!in_class && depth <= 0) return std::min(p, pattern_.size());
    }
    vm_.fail("a regular expression has a bracket without an end");
  }

  /// Tries each branch of the group whose contents start at `p`.
  std::size_t alternatives(std::size_t p, std::size_t at, const Repetition* outer) {
    while (true) {
      if (const std::size_t end = sequence(p, at, outer); end != no_match) return end;
      while (p < pattern_.size() && pattern_[p] != '|' && pattern_[p] != ')') p = atom_end(p);
      if (symbol(p++) != '|') return no_match;
    }
  }

  std::size_t sequence(std::size_t p, std::size_t at, const Repetition* outer) {
    if (p >= pattern_.size() || pattern_[p] == '|' || pattern_[p] == ')') {
      return outer != nullptr ? end_turn(*outer, at) : at;
    }
    Repetition next{.atom = p, .after = atom_end(p), .outer = outer};
    if (const char c = symbol(next.after); c == '*' || c == '+' || c == '?' || c == '{') {
      next.least = c == '+' ? 1 : 0;
      next.most = c == '?' ? 1 : INT32_MAX;
      if (c == '{') {
        const char* const end = pattern_.data() + pattern_.size();
        const char* stop = std::from_chars(&pattern_[next.after] + 1, end, next.least).ptr;
        if (stop == end || *stop != ',') next.most = next.least;
        if (stop != end && *stop == ',') stop = std::from_chars(stop + 1, end, next.most).ptr;
        next.after = stop - pattern_.data();
      }
      next.lazy = symbol(++next.after) == '?';
      next.after += next.lazy ? 1 : 0;
    }
    return repeat(next, at);
  }

  std::size_t repeat(Repetition turn, std::size_t at) {
    return vm_.deeper([&] {
      vm_.spend(4);
      const bool may_stop = turn.done >= turn.least;
      const bool may_go_on = turn.done < turn.most && (at != turn.start || !may_stop);
      std::size_t end = turn.lazy && may_stop ? sequence(turn.after, at, turn.outer) : no_match;
      turn.start = at;
      if (end == no_match && may_go_on) end = start_turn(turn, at);
      if (end == no_match && may_stop && !turn.lazy) end = sequence(turn.after, at, turn.outer);
      return end;
    });
  }

  std::size_t end_turn(Repetition turn, std::size_t at) {
    ++turn.done;
    const Value before = captures_[turn.atom];
    captures_[turn.atom] = Value(text_.substr(turn.start, at - turn.start));
    const std::size_t end = repeat(turn, at);
    if (end == no_match) captures_[turn.atom] = before;
    return end;
  }

  std::size_t start_turn(const Repetition& turn, std::size_t at) {
    const std::size_t p = turn.atom;
    const auto assertion = [&](bool holds) { return holds ? end_turn(turn, at) : no_match; };
    const auto is_break = [&](std::size_t i) {
      return i >= text_.size() || (by_lines_ && (text_[i] == '\n' || text_[i] == '\r'));
    };
    if (pattern_[p] == '^') return assertion(is_break(at - 1));
    if (pattern_[p] == '$') return assertion(is_break(at));
    if (pattern_[p] == '\\' && (symbol(p + 1) | 0x20) == 'b') {
      const auto in_word = [&](std::size_t i) {
        return i < text_.size() && is_word_byte(text_[i]);
      };
      return assertion((in_word(at - 1) != in_word(at)) == (symbol(p + 1) == 'b'));
    }
    if (pattern_[p] != '(') {
      return at < text_.size() && accepts(p, at) ? end_turn(turn, at + width_at(at)) : no_match;
    }
    if (symbol(p + 1) != '?') return alternatives(p + 1, at, &turn);
    if (symbol(p + 2) == ':') return alternatives(p + 3, at, &turn);
    if (symbol(p + 2) != '=' && symbol(p + 2) != '!') vm_.fail("lookbehind is not supported");
    return assertion((alternatives(p + 3, at, nullptr) != no_match) == (symbol(p + 2) == '='));
  }

  /// Whether the character, escape or class at `p` matches the text's character at `at`.
  bool accepts(std::size_t p, std::size_t at) {
    if (pattern_[p] == '.') return text_[at] != '\n' && text_[at] != '\r';
    if (pattern_[p] != '[') return accepts_one(p, at);
    const bool negated = symbol(p + 1) == '^';
    const std::size_t end = atom_end(p) - 1;
    const char c = text_[at];
    for (p += negated ? 2 : 1; p < end;) {
      const bool is_range = pattern_[p] != '\\' && symbol(p + 1) == '-' && p + 2 < end;
      const auto in_range = [&](int code) {
        return code >= pattern_[p] && code <= pattern_[p + 2];
      };
      if (is_range ? in_range(c) || (is_letter(c) && in_range(c ^ 0x20)) : accepts_one(p, at)) {
        return !negated;
      }
      p += is_range ? 3 : pattern_[p] == '\\' ? 2 : characters(pattern_.substr(p, 4), 0, 1).size();
    }
    return negated;
  }

  /// Whether it is a letter whose case does not count.
  bool is_letter(char c) const { return ignores_case_ && (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

  bool accepts_one(std::size_t p, std::size_t at) {
    const char c = text_[at];
    if (pattern_[p] != '\\') {
      return text_.substr(at).starts_with(characters(pattern_.substr(p, 4), 0, 1)) ||
             (is_letter(c) && (c ^ 0x20) == pattern_[p]);
    }
    const char escaped = symbol(p + 1);
    const bool is_positive = (escaped & 0x20) != 0;
    switch (is_word_byte(escaped) && escaped != '_' ? escaped | 0x20 : 0) {
      case 0: return c == escaped;
      case 'd': return (c >= '0' && c <= '9') == is_positive;
      case 'w': return is_word_byte(c) == is_positive;
      case 's': return (c == ' ' || (c >= '\t' && c <= '\r')) == is_positive;
      case 'n': return c == '\n';
      case 'r': return c == '\r';
      case 't': return c == '\t';
      default: vm_.fail("an escape in a regular expression is not supported");
    }
  }

  Interpreter& vm_;
  std::string_view pattern_;
  std::string_view text_;
  bool ignores_case_;
  bool by_lines_;
  std::span<Value> captures_;  ///< By the place of each group in the pattern.
};

constexpr Builtin object_methods[] = {
    {"test"_id,
     [](const Call& c) {
       return Value::boolean(find_pattern(c.vm, c.self, c.text(0), 0).has_value());
     }},
    {"hasOwnProperty"_id, [](const Call& c) { return c.vm.binary("in"_id, c.raw(0), c.self); }},
};

}  // namespace

Value make_pattern(const Call& call) {
  Object* const pattern = call.vm.make_object();
  call.vm.set(pattern, "source", Value(call.text(0)));
  call.vm.set(pattern, "flags", Value(call.has(1) ? call.text(1) : ""));
  return pattern;
}

bool is_pattern(Interpreter& vm, Value value) {
  return value.is(Value::Kind::object) && vm.get(value, "source"_id).is(Value::Kind::string);
}

bool is_global_pattern(Interpreter& vm, Value pattern) {
  return is_pattern(vm, pattern) &&
         vm.to_string(vm.get(pattern, "flags"_id)).substr(0, 8).find('g') != std::string_view::npos;
}

std::optional<Match> find_pattern(Interpreter& vm, Value pattern, std::string_view text,
                                  std::size_t from) {
  if (is_pattern(vm, pattern)) {
    const std::string_view flags = vm.to_string(vm.get(pattern, "flags"_id)).substr(0, 8);
    return Matcher(vm, vm.get(pattern, "source"_id).text(), flags, text).search(from);
  }
  const std::string_view wanted = vm.to_string(pattern);
  for (std::size_t at = from; at + wanted.size() <= text.size(); ++at) {
    vm.spend(1 + wanted.size() / 16);
    if (text.substr(at).starts_with(wanted)) {
      return Match{at, at + wanted.size(), vm.make_array({Value(wanted)}).object};
    }
  }
  return std::nullopt;
}

Value object_member(Id name) { return find_builtin(object_methods, name); }

}  // namespace gnomon::lottie::script
