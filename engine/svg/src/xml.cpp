#include "xml.hpp"

#include "css.hpp"

namespace gnomon::svg {
namespace {

const xmlChar* to_xml(const char* text) { return reinterpret_cast<const xmlChar*>(text); }
const char* from_xml(const xmlChar* text) { return reinterpret_cast<const char*>(text); }

std::string take(xmlChar* text) {
  const std::unique_ptr<xmlChar, xmlFreeFunc> owner(text, xmlFree);
  return text != nullptr ? from_xml(text) : "";
}

std::optional<Element> element_or_none(xmlNode* node) {
  if (node == nullptr || node->type != XML_ELEMENT_NODE) return std::nullopt;
  return Element(node);
}

/// As for browsers, `href` beats `xlink:href`.
xmlAttr* find_attribute(xmlNode* node, const char* name) {
  xmlAttr* found = nullptr;
  for (xmlAttr* attribute = node->properties; attribute != nullptr; attribute = attribute->next) {
    if (xmlStrEqual(attribute->name, to_xml(name)) == 0) continue;
    if (attribute->ns == nullptr) return attribute;
    found = attribute;
  }
  return found;
}

}  // namespace

std::string_view Element::tag() const { return from_xml(node_->name); }
std::optional<Element> Element::parent() const { return element_or_none(node_->parent); }
std::string Element::text() const { return take(xmlNodeGetContent(node_)); }

std::optional<Element> Element::previous_sibling() const {
  return element_or_none(xmlPreviousElementSibling(node_));
}

std::vector<Element> Element::children() const {
  std::vector<Element> children;
  for (xmlNode* n = xmlFirstElementChild(node_); n != nullptr; n = xmlNextElementSibling(n)) {
    children.emplace_back(n);
  }
  return children;
}

std::vector<std::string> Element::text_runs() const {
  std::vector<std::string> runs(1);
  for (const xmlNode* n = node_->children; n != nullptr; n = n->next) {
    if (n->type == XML_ELEMENT_NODE) runs.emplace_back();
    if (n->type == XML_TEXT_NODE && n->content != nullptr) runs.back() += from_xml(n->content);
  }
  return runs;
}

std::string Element::get(const char* name) const {
  const xmlAttr* attribute = find_attribute(node_, name);
  return attribute != nullptr ? take(xmlNodeListGetString(node_->doc, attribute->children, 1)) : "";
}

std::string Element::property(const char* name) const {
  const std::string style = get("style");
  std::string value(trimmed(get(name)));
  for (const Declaration& declaration : declarations(style)) {
    if (declaration.name == name) value = declaration.value;
  }
  return value;
}

std::vector<std::string> Element::attribute_names() const {
  std::vector<std::string> names;
  for (const xmlAttr* a = node_->properties; a != nullptr; a = a->next) {
    names.emplace_back(from_xml(a->name));
  }
  return names;
}

void Element::set(const char* name, const std::string& value) const {
  const xmlAttr* old = find_attribute(node_, name);
  xmlSetNsProp(node_, old != nullptr ? old->ns : nullptr, to_xml(name), to_xml(value.c_str()));
}

void Element::unset(const char* name) const {
  while (xmlAttr* attribute = find_attribute(node_, name)) xmlRemoveProp(attribute);
}

void Element::set_text(const std::string& text) const {
  xmlNodeSetContent(node_, nullptr);
  xmlNodeAddContent(node_, to_xml(text.c_str()));
}

void Element::rename(const char* name) const { xmlNodeSetName(node_, to_xml(name)); }

xmlNode* Element::make_element(const char* name) const {
  return xmlNewDocNode(node_->doc, xmlDocGetRootElement(node_->doc)->ns, to_xml(name), nullptr);
}

Element Element::append(const char* name) const {
  return Element(xmlAddChild(node_, make_element(name)));
}

Element Element::insert_before(const char* name) const {
  return Element(xmlAddPrevSibling(node_, make_element(name)));
}

Element Element::insert_after(const char* name) const {
  return Element(xmlAddNextSibling(node_, make_element(name)));
}

void Element::adopt(Element child) const {
  xmlUnlinkNode(child.node_);
  xmlAddChild(node_, child.node_);
}

Element Element::append_copy(Element original) const {
  constexpr int without_children = 2;
  const Element copy(
      xmlAddChild(node_, xmlDocCopyNode(original.node_, node_->doc, without_children)));
  copy.unset("id");
  return copy;
}

std::vector<Element> XmlDocument::elements() const {
  std::vector<Element> all;
  std::vector<Element> pending{root()};
  while (!pending.empty()) {
    all.push_back(pending.back());
    pending.pop_back();
    const std::vector<Element> children = all.back().children();
    pending.insert(pending.end(), children.rbegin(), children.rend());
  }
  return all;
}

std::string XmlDocument::serialize() const {
  xmlChar* text = nullptr;
  int length = 0;
  xmlDocDumpMemoryEnc(document_.get(), &text, &length, "UTF-8");
  return take(text);
}

ElementIndex::ElementIndex(const XmlDocument& document) {
  for (const Element element : document.elements()) by_id_.emplace(element.get("id"), element);
  by_id_.erase("");
}

std::optional<Element> ElementIndex::find(std::string_view id) const {
  const auto found = by_id_.find(id);
  return found != by_id_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Element> ElementIndex::linked_by(Element element) const {
  const std::string href(trimmed(element.get("href")));
  return href.starts_with('#') ? find(href.substr(1)) : std::nullopt;
}

}  // namespace gnomon::svg
