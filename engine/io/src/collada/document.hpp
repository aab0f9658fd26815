#pragma once

#include <map>

#include <pugixml.hpp>

#include "import.hpp"

// COLLADA 1.4 and 1.5, from Khronos's "COLLADA - Digital Asset Schema".
namespace gnomon::io::collada {

using Xml = pugi::xml_node;

inline std::string_view tag_of(Xml element) { return element.name(); }
inline std::string_view attribute_of(Xml element, const char* name) {
  return element.attribute(name).value();
}
/// Its name, or else its id.
std::string_view name_of(Xml element);
/// The first `<input>` with this semantic.
inline Xml input_of(Xml element, const char* semantic) {
  return element.find_child_by_attribute("input", "semantic", semantic);
}
/// The element of this name in any `<technique>` of an `<extra>`.
Xml extra_of(Xml element, const char* name);
/// From sixteen numbers, row by row.
glm::dmat4 matrix_of(std::span<const double> numbers);

/// The items of a `<source>`, as its accessor picks them from an array.
struct Source {
  std::size_t count = 0;
  std::size_t width = 0;
  std::vector<double> numbers;
  std::vector<std::string_view> names;

  /// With zeros for what an item lacks.
  DVec3 vector(std::size_t item) const;
};

/// The parsed file. Errors name the line and the element.
class Document {
 public:
  Document(const LazyBytes& file, Import& import);

  Import& import() const { return import_; }
  Xml root() const { return xml_.child("COLLADA"); }
  [[noreturn]] void fail(Xml element, std::string_view cause) const;

  /// By "#id" or "id", and with this tag. Null if there is none.
  Xml find(std::string_view url, std::string_view tag) const;
  /// What an attribute of `element` refers to. If there is none, that is a warning.
  Xml follow(Xml element, const char* attribute, std::string_view tag) const;

  std::vector<double> numbers(Xml element, std::size_t least = 0) const;
  double number(Xml element, double otherwise) const;
  /// -1 becomes no_index.
  std::vector<std::uint32_t> indices(Xml element) const;
  std::size_t count(Xml element, const char* attribute, std::size_t otherwise) const;
  /// What an `<input>` of `owner` refers to. Throws unless it has `width` numbers an item or, for
  /// 0, names.
  const Source& source(Xml input, Xml owner, std::size_t width);

 private:
  Source read_source(Xml element) const;

  Import& import_;
  std::string_view text_;
  pugi::xml_document xml_;
  std::map<std::pair<std::string_view, std::string_view>, Xml> by_id_;  // With the tag.
  std::map<Xml, Source> sources_;
};

}  // namespace gnomon::io::collada
