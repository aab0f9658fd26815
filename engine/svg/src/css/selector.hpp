#pragma once

#include "css/scanner.hpp"
#include "report.hpp"
#include "xml/element.hpp"

namespace gnomon::svg {

struct Selector;
using SelectorList = std::vector<Selector>;

/// One condition on an element, or a step to another element.
struct SelectorPart {
  enum class Kind : std::uint8_t {
    tag,
    attribute,
    any_of,
    none_of,
    has,
    nth,
    root,
    empty,
    never,
    ancestor,
    parent,
    previous,
    earlier
  };

  Kind kind = Kind::never;
  std::string name;
  std::string value;
  char comparison = 0;  ///< What stands before an attribute's "=", that itself, or 0.
  bool ignores_case = false;
  int step = 0;  ///< An + B.
  int offset = 1;
  bool from_end = false;
  bool of_type = false;
  std::shared_ptr<const SelectorList> inner;
};

struct Selector {
  std::vector<SelectorPart> parts;  ///< From left to right.
  std::uint32_t specificity = 0;
  int depth = 0;  ///< Of the lists within lists.

  /// "#id", ".class" or a tag that its subject must have; or else empty.
  std::string key() const;
};

/// Null if one is invalid or unknown. In a nested rule, `parent` is what "&" stands for.
std::shared_ptr<const SelectorList> parse_selectors(
    std::string_view text, const std::shared_ptr<const SelectorList>& parent);

/// As in a picture that nobody points at. Each element that it looks at is a step.
bool matches(const Selector& selector, const Element& element, Tally& steps);

}  // namespace gnomon::svg
