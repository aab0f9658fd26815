#pragma once

#include "tree/files.hpp"

namespace gnomon::svg {

/// The CSS variables of an element and its ancestors.
struct Variables {
  std::shared_ptr<const Variables> outer;
  std::map<std::string_view, std::string_view> own;
};

/// What reading an element's values depends on. Its children start from it.
struct StyleContext {
  const SourceFile* file = nullptr;
  std::shared_ptr<const Variables> variables;
  Units units;
  float font_weight = 400;
};

/// Gives nodes their properties, from attributes, style sheets and `style`.
class Cascade {
 public:
  using Longhand = std::function<void(Attr attr, std::string_view text)>;

  Cascade(Files& files, LoadReport& report, Tree& tree)
      : files_(files), report_(report), tree_(tree) {}

  /// `context` goes from the parent's to the element's. Returns the important properties.
  std::vector<Attr> apply(const Element& element, Node& node, StyleContext& context);
  /// Calls `visit` for each property that a declaration sets, with variables filled in.
  void expand(const Declaration& declaration, const StyleContext& context, const Longhand& visit);
  /// Null if it is invalid. Equal texts share one value.
  const Value* parse(Attr attr, std::string_view text, const StyleContext& context, bool in_css);

 private:
  struct Specified {
    Attr attr;
    std::string text;
    bool in_css;
    bool important;
  };

  const std::vector<const Declaration*>& declarations_of(const Element& element,
                                                         const SourceFile& file);
  std::vector<Specified> specified_for(const Element& element, Tag tag, StyleContext& context);
  bool substitute(std::string_view text, const Variables* variables, std::string& out, int depth);

  Files& files_;
  LoadReport& report_;
  Tree& tree_;
  std::deque<Declarations> style_attributes_;
  std::unordered_map<const Element*, std::vector<const Declaration*>> matched_;
  std::unordered_map<std::string, const Value*> parsed_;
};

}  // namespace gnomon::svg
