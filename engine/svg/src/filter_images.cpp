// For an element that a feImage draws, librsvg 2.54 sizes the surfaces of filters and masks by the
// filtered element's transform. Under a turn or a flip that size can be zero, and it aborts.
#include <algorithm>
#include <unordered_map>

#include "css.hpp"
#include "rewrite.hpp"
#include "style_rules.hpp"

namespace gnomon::svg {
namespace {

bool may_turn_or_flip(Element element) {
  if (!element.get("orient").empty()) return true;
  const std::string text = in_lower_case(
      element.is("style")
          ? element.text()
          : element.get("transform") + element.get("patternTransform") + element.get("style"));
  const auto has = [&](const char* word) { return text.find(word) != std::string::npos; };
  return has("rotate") || has("skew") || has("matrix") || (has("scale") && has("-"));
}

/// Finds the elements whose drawing may come to a filter or a mask.
class LayerSearch {
 public:
  LayerSearch(const std::vector<Element>& elements, const ElementIndex& index) {
    const StyleRules rules(elements);
    for (const Element element : elements) {
      for (const Element child : element.children()) users_.emplace(child.key(), element);
      if (const std::optional<Element> linked = index.linked_by(element)) {
        users_.emplace(linked->key(), element);
      } else if (refers_to_element(element)) {  // In another file, which may have anything.
        mark(element);
      }
      for (const auto& [name, value] : rules.costly_values(element)) {
        if (name == "filter" || name == "mask") mark(element);
        if (const std::optional<Element> used = index.find(id_in_url(value))) {
          users_.emplace(used->key(), element);
          if (name != "filter" && name != "mask") paints_.emplace(element.key(), *used);
        }
      }
    }
    while (!pending_.empty()) {
      const auto [first, end] = users_.equal_range(pending_.back().key());
      pending_.pop_back();
      std::for_each(first, end, [&](const auto& use) { mark(use.second); });
    }
  }

  /// What a feImage draws inherits its patterns and markers.
  bool finds_layers(Element image) const {
    for (std::optional<Element> e = image; e; e = e->parent()) {
      const auto [first, end] = paints_.equal_range(e->key());
      if (std::any_of(first, end, [&](const auto& use) { return is_marked(use.second); }))
        return true;
    }
    return is_marked(image);
  }

 private:
  bool is_marked(Element element) const { return marked_.contains(element.key()); }
  void mark(Element element) {
    if (marked_.insert(element.key()).second) pending_.push_back(element);
  }

  std::unordered_multimap<const void*, Element> users_;
  std::unordered_multimap<const void*, Element> paints_;
  std::set<const void*> marked_;
  std::vector<Element> pending_;
};

bool is_image_of_element(Element element) {
  return element.is("feImage") && refers_to_element(element);
}

}  // namespace

bool refers_to_element(Element element) {
  if (!element.is("use") && !element.is("feImage")) return false;
  const std::string href = element.get("href");
  const std::size_t mark = href.find_last_of("#>");  // Markup in a data: address may have a #.
  return mark != std::string::npos && href[mark] == '#';
}

void guard_filter_images(XmlDocument& document, FeatureSet& unsupported) {
  const std::vector<Element> elements = document.elements();
  if (std::ranges::none_of(elements, is_image_of_element) ||
      std::ranges::none_of(elements, may_turn_or_flip)) {
    return;
  }
  const LayerSearch search(elements, ElementIndex(document));
  for (const Element image : elements) {
    if (!is_image_of_element(image) || !search.finds_layers(image)) continue;
    unsupported.insert("a feImage of a filtered or masked element, in a file with turns or flips");
    image.unset("href");
  }
}

}  // namespace gnomon::svg
