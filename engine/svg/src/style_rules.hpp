#pragma once

#include <set>

#include "xml.hpp"

namespace gnomon::svg {

/// What a document's style sheets may give each element. Of a selector only the last id, class or
/// tag is heeded, so a rule may be found for an element that it does not reach.
class StyleRules {
 public:
  explicit StyleRules(const std::vector<Element>& elements);

  std::size_t selector_count() const { return selector_count_; }
  /// The values of references, dashes and font sizes, its own included, by property.
  std::set<std::pair<std::string, std::string>> costly_values(Element element) const;

 private:
  void add_rule(std::string_view selectors, std::string_view block);

  using Values = std::set<std::pair<std::string, std::string>>;
  std::vector<Values> rules_;
  std::multimap<std::string, std::size_t> by_key_;  // By "#id", ".class", tag, or "" for all.
  std::size_t selector_count_ = 0;
};

}  // namespace gnomon::svg
