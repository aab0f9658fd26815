#include "css/selector.hpp"

#include <algorithm>
#include <span>

#include "gnomon/core/internal/file.hpp"

namespace gnomon::svg {
namespace {

using PartKind = SelectorPart::Kind;
using SharedSelectors = std::shared_ptr<const SelectorList>;

// Matching recurses, so both are bounded.
constexpr std::size_t most_parts = 64;
constexpr int deepest_list = 8;

constexpr std::uint32_t id_weight = 1U << 20U;
constexpr std::uint32_t class_weight = 1U << 10U;

SharedSelectors parse_list(std::string_view text, const SharedSelectors& parent, int depth);

bool parse_nth(std::string_view text, SelectorPart& part) {
  std::string plain = detail::lower_case(std::string(text));
  std::erase_if(plain, is_space);
  if (plain == "odd") plain = "2n+1";
  if (plain == "even") plain = "2n";
  const auto whole = [](std::string_view digits, int& result) {
    const std::optional<Quantity> number = parse_quantity(digits);
    if (number) result = static_cast<int>(std::clamp(number->amount, -1e6F, 1e6F));
    return number.has_value();
  };
  const std::size_t n = plain.find('n');
  if (n == std::string::npos) return whole(plain, part.offset);
  const std::string step = plain.substr(0, n);
  return whole(step.empty() || step == "+" || step == "-" ? step + '1' : step, part.step) &&
         whole(n + 1 == plain.size() ? "0" : plain.substr(n + 1), part.offset);
}

bool add_list(Selector& selector, PartKind kind, const SharedSelectors& list, bool weighs) {
  if (!list) return false;
  std::uint32_t highest = 0;
  for (const Selector& inner : *list) {
    highest = std::max(highest, inner.specificity);
    selector.depth = std::max(selector.depth, inner.depth + 1);
  }
  if (weighs) selector.specificity += highest;
  selector.parts.push_back({.kind = kind, .inner = list});
  return selector.depth <= deepest_list;
}

bool parse_pseudo_class(Scanner& scanner, Selector& selector, const SharedSelectors& parent,
                        int depth) {
  if (scanner.take(':')) {  // SVG elements have no pseudo-elements.
    selector.parts.push_back({PartKind::never});
    return scanner.call() || !scanner.identifier().empty();
  }
  const std::optional<Call> call = scanner.call();
  const std::string name = call ? call->name : detail::lower_case(scanner.identifier());
  if (call && is_one_of(name, "is where not has")) {
    PartKind kind = name == "not" ? PartKind::none_of : PartKind::any_of;
    if (name == "has") kind = PartKind::has;
    return add_list(selector, kind, parse_list(call->arguments, parent, depth + 1),
                    name != "where");
  }
  selector.specificity += class_weight;
  if (name.ends_with("-child") || name.ends_with("-of-type")) {
    SelectorPart part{.kind = PartKind::nth,
                      .from_end = name.find("last-") != std::string::npos,
                      .of_type = name.ends_with("type")};
    if (call && !parse_nth(call->arguments, part)) return false;
    selector.parts.push_back(part);
    part.from_end = true;
    if (name.starts_with("only-")) selector.parts.push_back(part);
    return true;
  }
  if (is_one_of(name, "link any-link")) {
    selector.parts.push_back({PartKind::tag, "a"});
  } else if (is_one_of(name, "root scope empty")) {
    selector.parts.push_back({name == "empty" ? PartKind::empty : PartKind::root});
  } else {
    selector.parts.push_back({PartKind::never});
    return is_one_of(name,
                     "hover active focus focus-within focus-visible visited target checked "
                     "disabled enabled host before after");
  }
  return true;
}

bool parse_attribute_test(Scanner& scanner, Selector& selector) {
  const std::string_view rest = scanner.rest();
  const std::size_t end = find_outside(rest, "]");
  if (end == rest.size()) return false;
  scanner = Scanner(rest.substr(end + 1));
  const std::string_view test = rest.substr(0, end);
  const std::size_t equals = std::min(test.find('='), test.size());
  std::string_view name = test.substr(0, equals);
  SelectorPart part{PartKind::attribute};
  if (equals < test.size()) {
    const bool qualified = !name.empty() && name.find_last_of("~|^$*") == name.size() - 1;
    part.comparison = qualified ? name.back() : '=';
    if (qualified) name.remove_suffix(1);
    const Words words = words_of(test.substr(equals + 1));
    if (words.empty()) return false;
    part.value = unquoted(words[0]);
    part.ignores_case = words.size() > 1 && same_word(words[1], "i");
  }
  part.name = unquoted(name.substr(name.find('|') + 1));
  selector.parts.push_back(std::move(part));
  selector.specificity += class_weight;
  return true;
}

bool parse_simple(Scanner& scanner, Selector& selector, const SharedSelectors& parent, int depth) {
  if (scanner.take('*')) return true;
  if (scanner.take('&')) return add_list(selector, PartKind::any_of, parent, true);
  if (scanner.take(':')) return parse_pseudo_class(scanner, selector, parent, depth);
  if (scanner.take('[')) return parse_attribute_test(scanner, selector);
  const bool is_id = scanner.take('#');
  const bool is_class = !is_id && scanner.take('.');
  std::string name = scanner.identifier();
  if (name.empty()) return false;
  if (is_id || is_class) {
    selector.parts.push_back(
        {PartKind::attribute, is_id ? "id" : "class", std::move(name), is_id ? '=' : '~'});
    selector.specificity += is_id ? id_weight : class_weight;
  } else {
    selector.parts.push_back({PartKind::tag, std::move(name)});
    selector.specificity += 1;
  }
  return true;
}

SharedSelectors parse_list(std::string_view text, const SharedSelectors& parent, int depth) {
  if (depth > deepest_list) return nullptr;
  auto list = std::make_shared<SelectorList>();
  for (const std::string_view item : split_outside(text, ",")) {
    const bool is_relative = parent && depth == 0 && item.find('&') == std::string_view::npos;
    const std::string whole = (is_relative ? "& " : "") + std::string(item);
    Selector& selector = list->emplace_back();
    for (Scanner scanner(whole); !scanner.rest().empty();) {
      const bool spaced = is_space(scanner.rest().front());
      const std::size_t combinator = std::string_view(">+~").find(scanner.peek());
      if (combinator != std::string_view::npos) {
        scanner.take(scanner.peek());
        selector.parts.push_back(
            {std::array{PartKind::parent, PartKind::previous, PartKind::earlier}[combinator]});
      } else if (spaced) {
        selector.parts.push_back({PartKind::ancestor});
      }
      if (!parse_simple(scanner, selector, parent, depth) || selector.parts.size() > most_parts) {
        return nullptr;
      }
    }
  }
  return list->empty() ? nullptr : list;
}

bool has_attribute(const SelectorPart& part, const Element& element, Tally& steps) {
  const std::string* const found = element.find(part.name);
  if (found == nullptr) return false;
  const std::string_view text = *found;
  const std::string_view wanted = part.value;
  const bool searches = part.comparison == '*' || part.comparison == '~';
  steps.add(
      (element.attributes.size() + text.size() * (searches ? 1 + wanted.size() / 16 : 1)) / 32,
      element.line);
  switch (part.comparison) {
    case '=': return part.ignores_case ? same_word(text, wanted) : text == wanted;
    case '^': return !wanted.empty() && text.starts_with(wanted);
    case '$': return !wanted.empty() && text.ends_with(wanted);
    case '*': return !wanted.empty() && text.find(wanted) != std::string_view::npos;
    case '|': return text == wanted || text.starts_with(part.value + '-');
    case '~':
      for (std::size_t at = 0; !wanted.empty() && (at = text.find(wanted, at)) < text.size();
           ++at) {
        const std::size_t end = at + wanted.size();
        if ((at == 0 || is_space(text[at - 1])) && (end == text.size() || is_space(text[end]))) {
          return true;
        }
      }
      return false;
    default: return true;
  }
}

bool is_nth(const SelectorPart& part, const Element& element, Tally& steps) {
  int place = 0;
  for (const Element* e = &element; e != nullptr; e = part.from_end ? e->next : e->previous) {
    steps.add(1, element.line);
    if (!part.of_type || e->name == element.name) ++place;
    if (part.step <= 0 && place > part.offset) return false;
  }
  const int distance = place - part.offset;
  return part.step == 0 ? distance == 0 : distance % part.step == 0 && distance / part.step >= 0;
}

bool matches_parts(std::span<const SelectorPart> parts, const Element& element, Tally& steps,
                   const Element* anchor);

bool has_match_below(const Selector& selector, const Element& element, const Element& anchor,
                     Tally& steps) {
  return std::ranges::any_of(element.children, [&](const auto& child) {
    return !child->name.empty() && (matches_parts(selector.parts, *child, steps, &anchor) ||
                                    has_match_below(selector, *child, anchor, steps));
  });
}

bool has_relative(const Selector& selector, const Element& element, Tally& steps) {
  const bool looks_aside = !selector.parts.empty() && selector.parts[0].kind >= PartKind::previous;
  const Element* const top = looks_aside ? element.parent : &element;
  return top != nullptr && has_match_below(selector, *top, element, steps);
}

bool passes(const SelectorPart& part, const Element& element, Tally& steps) {
  const auto is_match = [&](const Selector& inner) {
    return part.kind == PartKind::has ? has_relative(inner, element, steps)
                                      : matches(inner, element, steps);
  };
  switch (part.kind) {
    case PartKind::tag: return element.name == part.name;
    case PartKind::attribute: return has_attribute(part, element, steps);
    case PartKind::has:
    case PartKind::any_of: return std::ranges::any_of(*part.inner, is_match);
    case PartKind::none_of: return std::ranges::none_of(*part.inner, is_match);
    case PartKind::nth: return is_nth(part, element, steps);
    case PartKind::root: return element.parent == nullptr;
    case PartKind::empty: return element.children.empty();
    default: return false;
  }
}

/// A combinator at the very start, as in `:has(> a)`, must lead to `anchor`.
bool matches_parts(std::span<const SelectorPart> parts, const Element& element, Tally& steps,
                   const Element* anchor) {
  steps.add(1, element.line);
  for (; !parts.empty() && parts.back().kind < PartKind::ancestor;
       parts = parts.first(parts.size() - 1)) {
    steps.add(1, element.line);
    if (!passes(parts.back(), element, steps)) return false;
  }
  if (parts.empty()) return true;
  const PartKind kind = parts.back().kind;
  const auto link = kind <= PartKind::parent ? &Element::parent : &Element::previous;
  for (const Element* other = element.*link; other != nullptr; other = other->*link) {
    if (matches_parts(parts.first(parts.size() - 1), *other, steps, anchor) &&
        (anchor == nullptr || parts.size() > 1 || other == anchor)) {
      return true;
    }
    if (kind == PartKind::parent || kind == PartKind::previous) break;
  }
  return false;
}

}  // namespace

std::string Selector::key() const {
  std::string tag;
  for (auto part = parts.rbegin(); part != parts.rend() && part->kind < PartKind::ancestor;
       ++part) {
    if (part->kind == PartKind::tag) tag = part->name;
    if (part->kind != PartKind::attribute || part->ignores_case) continue;
    if (part->name == "id" && part->comparison == '=') return '#' + part->value;
    if (part->name == "class" && part->comparison == '~') return '.' + part->value;
  }
  return tag;
}

SharedSelectors parse_selectors(std::string_view text, const SharedSelectors& parent) {
  return parse_list(text, parent, 0);
}

bool matches(const Selector& selector, const Element& element, Tally& steps) {
  return matches_parts(selector.parts, element, steps, nullptr);
}

}  // namespace gnomon::svg
