#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <libxml/tree.h>

#include "gnomon/svg/svg.hpp"

namespace gnomon::svg {

/// An element of an XmlDocument.
class Element {
 public:
  explicit Element(xmlNode* node) : node_(node) {}

  std::string_view tag() const;
  bool is(std::string_view name) const { return tag() == name; }
  long line() const { return xmlGetLineNo(node_); }
  std::optional<Element> parent() const;
  std::optional<Element> previous_sibling() const;
  std::vector<Element> children() const;
  std::string text() const;
  /// Its own text before, between and after its children.
  std::vector<std::string> text_runs() const;

  /// An attribute, in any namespace; empty if there is none.
  std::string get(const char* name) const;
  /// A CSS property from the `style` attribute, or else the attribute of that name.
  std::string property(const char* name) const;
  std::vector<std::string> attribute_names() const;

  void set(const char* name, const std::string& value) const;
  void unset(const char* name) const;
  void set_text(const std::string& text) const;
  void rename(const char* name) const;
  Element append(const char* name) const;
  Element insert_before(const char* name) const;
  Element insert_after(const char* name) const;
  /// Moves `child` to the end of its children.
  void adopt(Element child) const;
  /// The copy has no id.
  Element append_copy(Element original) const;

  friend bool operator==(const Element&, const Element&) = default;
  const void* key() const { return node_; }

 private:
  xmlNode* make_element(const char* name) const;

  xmlNode* node_;
};

class XmlDocument {
 public:
  /// Never reads an external entity. Throws "name: line N: cause". An `<?xml-stylesheet?>` becomes
  /// a `<style>` that imports the sheet.
  XmlDocument(std::string_view bytes, const std::string& name, const SvgLimits& limits);

  Element root() const { return Element(xmlDocGetRootElement(document_.get())); }
  /// In document order, from the root.
  std::vector<Element> elements() const;
  /// As UTF-8, with entities expanded.
  std::string serialize() const;

 private:
  std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> document_;
};

/// Finds the first element that had an id when the index was made.
class ElementIndex {
 public:
  explicit ElementIndex(const XmlDocument& document);

  std::optional<Element> find(std::string_view id) const;
  /// What the element's `href` names, if that is in this document.
  std::optional<Element> linked_by(Element element) const;

 private:
  std::map<std::string, Element, std::less<>> by_id_;
};

}  // namespace gnomon::svg
