#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/svg/svg.hpp"

namespace gnomon::svg {

/// An element of an XML file or, without a name, a run of its text.
struct Element {
  struct Attribute {
    std::string name;  ///< "xlink:href" is "href", and "xml:space" keeps its prefix.
    std::string value;
  };

  std::string name;
  bool is_svg = true;  ///< By its namespace.
  long line = 0;
  std::vector<Attribute> attributes;
  std::string text;
  const Element* parent = nullptr;
  const Element* previous = nullptr;  ///< The sibling elements.
  const Element* next = nullptr;
  std::vector<std::unique_ptr<Element>> children;

  /// Null if it has no such attribute.
  const std::string* find(std::string_view attribute) const {
    for (const Attribute& own : attributes) {
      if (own.name == attribute) return &own.value;
    }
    return nullptr;
  }
  /// Empty if it has no such attribute.
  std::string_view get(std::string_view attribute) const {
    const std::string* const value = find(attribute);
    return value != nullptr ? *value : std::string_view();
  }
  /// With that of its descendants.
  std::string all_text() const {
    std::string result = text;
    for (const auto& child : children) result += child->all_text();
    return result;
  }
};

struct XmlFile {
  std::unique_ptr<Element> root;
  std::vector<std::string> style_sheets;  ///< Those that `<?xml-stylesheet?>` names.
  std::uint64_t elements = 0;
  std::uint64_t entity_bytes = 0;
};

/// Never reads an external entity. Throws "line N: cause".
XmlFile parse_xml(std::string_view bytes, const SvgLimits& limits);

}  // namespace gnomon::svg
