#pragma once

#include <deque>
#include <functional>
#include <map>
#include <unordered_map>

#include "css/selector.hpp"

namespace gnomon::svg {

struct Declaration {
  std::string name;  ///< In lower case and without "-webkit-", unless it is a variable's.
  std::string value;
  bool important = false;
};
using Declarations = std::vector<Declaration>;

/// Of a `style` attribute.
Declarations parse_declarations(std::string_view text);

/// One step of `@keyframes`.
struct KeyframeRule {
  float offset = 0;
  const Declarations* declarations = nullptr;
};

/// All the rules of one file. Media queries see a light screen of the file's own size.
class StyleSheet {
 public:
  /// Called for `@import`, where the rules belong. It calls `add`.
  using Importer = std::function<void(const std::string& address)>;

  StyleSheet(LoadReport& report, Vec2 viewport) : report_(report), viewport_(viewport) {}

  void add(std::string_view text, const Importer& import);
  bool applies(std::string_view media_queries) const;

  /// The blocks whose selectors match, weakest first.
  std::vector<const Declarations*> blocks_for(const Element& element) const;
  /// In the order of their offsets. Null if there are none by that name.
  const std::vector<KeyframeRule>* keyframes(const std::string& name) const;
  const std::vector<const Declarations*>& font_faces() const { return font_faces_; }

 private:
  struct Rule {
    const Selector* selector;
    const Declarations* declarations;
    bool unlayered;
    std::size_t order;
  };
  /// What a block is inside.
  struct Place {
    const Importer& import;
    std::shared_ptr<const SelectorList> selectors;
    bool unlayered = true;
    int depth = 0;
  };

  void add_block(std::string_view text, const Place& place);
  void add_rule(Declarations declarations, const Place& place);
  void add_at_rule(std::string_view prelude, std::string_view block, Place place);
  void add_keyframes(const std::string& name, std::string_view block);

  LoadReport& report_;
  Vec2 viewport_;
  std::deque<Declarations> blocks_;
  std::vector<std::shared_ptr<const SelectorList>> selectors_;
  std::unordered_map<std::string, std::vector<Rule>> rules_;  ///< By their selectors' keys.
  std::map<std::string, std::vector<KeyframeRule>> keyframes_;
  std::vector<const Declarations*> font_faces_;
};

}  // namespace gnomon::svg
