// libxml2's own limits refuse an embedded image of 10 MB, yet let entities grow to gigabytes. So
// they are lifted, and what it makes is counted.
#include <algorithm>
#include <climits>
#include <mutex>
#include <utility>

#include <fmt/format.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/limits.hpp"

#include "xml/element.hpp"

namespace gnomon::svg {
namespace {

/// The time that an element takes grows with the square of this.
constexpr int most_attributes = 256;
/// An attribute takes twice the memory of a bare element.
constexpr std::uint64_t attributes_per_node = 10;

std::string_view text_of(const xmlChar* text) {
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

struct ParserState {
  const SvgLimits& limits;
  xmlParserCtxt* outermost;
  std::string first_error;
  std::vector<std::string> style_sheets;
  std::uint64_t open_elements = 0;
  std::uint64_t nodes = 0;
  std::uint64_t attributes = 0;
  std::uint64_t bytes = 0;

  static ParserState& of(void* parser) {
    return *static_cast<ParserState*>(static_cast<xmlParserCtxt*>(parser)->_private);
  }

  /// Later errors only follow from the first.
  void fail(std::string_view cause) {
    if (!first_error.empty()) return;
    first_error = fmt::format("line {}: {}", xmlSAX2GetLineNumber(outermost), cause);
  }

  bool is_sound() {
    if (nodes > limits.nodes) fail(detail::over_limit(limits.nodes, "elements", "nodes"));
    if (attributes / attributes_per_node > limits.nodes) {
      fail(detail::over_limit(limits.nodes, "elements with ten attributes each", "nodes"));
    }
    if (bytes > limits.unpacked_bytes) {
      fail(detail::over_limit(limits.unpacked_bytes, "bytes, with entities filled in",
                              "unpacked_bytes"));
    }
    return first_error.empty();
  }

  /// Elements in an entity are copied to each use without being parsed again.
  void count_entity(const xmlEntity* entity, int depth) {
    if (entity == nullptr || entity->etype != XML_INTERNAL_GENERAL_ENTITY) return;
    if (depth > 16) return fail("its entities refer to each other without end");
    const std::string_view text = text_of(entity->content);
    bytes += text.size();
    nodes += std::ranges::count(text, '<');
    attributes += std::ranges::count(text, '=');
    for (std::size_t at = 0; is_sound() && (at = text.find('&', at)) != std::string_view::npos;) {
      const std::size_t end = text.find(';', at);
      const std::string name(text.substr(at + 1, end - at - 1));
      count_entity(xmlGetDocEntity(entity->doc, reinterpret_cast<const xmlChar*>(name.c_str())),
                   depth + 1);
      at = end;
    }
  }
};

/// Illustrator's files need internal entities. The others could name any file, and are dropped.
void declare_internal_entity(void* parser, const xmlChar* name, int type, const xmlChar* public_id,
                             const xmlChar* system_id, xmlChar* content) {
  if (type == XML_INTERNAL_GENERAL_ENTITY) {
    xmlSAX2EntityDecl(parser, name, type, public_id, system_id, content);
  }
}

xmlEntity* use_entity(void* parser, const xmlChar* name) {
  xmlEntity* entity = xmlSAX2GetEntity(parser, name);
  ParserState::of(parser).count_entity(entity, 0);
  if (ParserState::of(parser).is_sound()) return entity;
  // Else the parser would look the entity up by itself.
  static_cast<xmlParserCtxt*>(parser)->wellFormed = 0;
  xmlStopParser(static_cast<xmlParserCtxt*>(parser));
  return nullptr;
}

void start_element(void* parser, const xmlChar* name, const xmlChar* prefix, const xmlChar* uri,
                   int namespace_count, const xmlChar** namespaces, int attribute_count,
                   int default_count, const xmlChar** attributes) {
  ParserState& state = ParserState::of(parser);
  ++state.nodes;
  state.attributes += attribute_count + namespace_count;
  for (int i = 0; i < namespace_count; ++i) state.bytes += text_of(namespaces[2 * i + 1]).size();
  // The defaults that a DTD gives attributes are left out, since they could multiply.
  attribute_count -= std::exchange(default_count, 0);
  if (attribute_count + namespace_count > most_attributes) {
    state.fail(fmt::format("an element has over {} attributes", most_attributes));
  }
  if (++state.open_elements > state.limits.nesting) {
    state.fail(detail::over_limit(state.limits.nesting, "nested elements", "nesting"));
  }
  if (!state.is_sound()) return xmlStopParser(static_cast<xmlParserCtxt*>(parser));
  xmlSAX2StartElementNs(parser, name, prefix, uri, namespace_count, namespaces, attribute_count,
                        default_count, attributes);
}

void end_element(void* parser, const xmlChar* name, const xmlChar* prefix, const xmlChar* uri) {
  --ParserState::of(parser).open_elements;
  xmlSAX2EndElementNs(parser, name, prefix, uri);
}

void note_instruction(void* parser, const xmlChar* target, const xmlChar* data) {
  const std::string_view text = text_of(data);
  const std::size_t start = text.find_first_of("\"'", text.find("href"));
  if (text_of(target) != "xml-stylesheet" || start == std::string_view::npos) return;
  const std::string_view rest = text.substr(start + 1);
  ParserState::of(parser).style_sheets.emplace_back(rest.substr(0, rest.find(text[start])));
}

void note_error(void* parser, const xmlError* error) {
  if (error->level != XML_ERR_FATAL) return;
  const std::string_view message = error->message != nullptr ? error->message : "";
  if (message.find("amplification") != std::string_view::npos) {  // From libxml2 2.11 on.
    return ParserState::of(parser).fail("its entities grow to many times the size of the file");
  }
  ParserState::of(parser).fail(
      fmt::format("{} (not well-formed XML)", message.substr(0, message.find('\n'))));
}

/// The parser compares all of a tag's attributes with each other before it shows them.
bool has_endless_tag(std::string_view text) {
  int values = 0;
  char before = 0;
  for (const char letter : text) {
    if (letter == '<') values = 0;
    if (before == '=' && (letter == '"' || letter == '\'') && ++values > 20'000) return true;
    if (static_cast<unsigned char>(letter) > ' ') before = letter;
  }
  return false;
}

/// Browsers refuse blank lines before the declaration, but editors and templates leave them. They
/// are moved behind it, so that errors keep their line numbers.
std::optional<std::string> with_declaration_first(std::string_view bytes) {
  const bool little_endian = bytes.starts_with("\xFF\xFE");
  const bool big_endian = bytes.starts_with("\xFE\xFF");
  const auto encoded = [&](std::string_view ascii) {
    std::string units;
    for (const char letter : ascii) {
      if (big_endian) units += '\0';
      units += letter;
      if (little_endian) units += '\0';
    }
    return units;
  };
  const std::size_t width = encoded(" ").size();
  const std::size_t mark = width == 2 ? 2 : bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  const std::size_t letter = bytes.find_first_not_of(encoded(" \t\r\n"), mark);
  if (letter == std::string_view::npos) return std::nullopt;
  const std::size_t start = letter - (letter - mark) % width;
  if (start == mark || !bytes.substr(start).starts_with(encoded("<?xml"))) return std::nullopt;
  const std::size_t end = bytes.find(encoded("?>"), start);
  if (end == std::string_view::npos) return std::nullopt;
  std::string mended(bytes);
  std::rotate(mended.data() + mark, mended.data() + start, mended.data() + end + 2 * width);
  return mended;
}

void copy_attributes(const xmlNode& node, Element& element) {
  for (const xmlAttr* attribute = node.properties; attribute != nullptr;
       attribute = attribute->next) {
    const std::string_view space = attribute->ns != nullptr ? text_of(attribute->ns->href) : "";
    std::string name(text_of(attribute->name));
    if (space == "http://www.w3.org/XML/1998/namespace") {
      name.insert(0, "xml:");
    } else if (name == "xlink:href" || (name == "href" && space.ends_with("/xlink"))) {
      // A plain href wins. People forget to declare the prefix.
      if (xmlHasNsProp(&node, reinterpret_cast<const xmlChar*>("href"), nullptr) != nullptr)
        continue;
      name = "href";
    } else if (!space.empty()) {
      continue;
    }
    std::string value;
    for (const xmlNode* part = attribute->children; part != nullptr; part = part->next) {
      if (part->type == XML_TEXT_NODE) value += text_of(part->content);
    }
    element.attributes.push_back({std::move(name), std::move(value)});
  }
}

std::unique_ptr<Element> copy_element(const xmlNode& node, std::uint64_t depth,
                                      const SvgLimits& limits) {
  auto element = std::make_unique<Element>();
  element->name = text_of(node.name);
  element->line = xmlGetLineNo(&node);
  if (depth > limits.nesting) {  // Entities can add to what the parser counted.
    detail::check_nesting(depth, limits.nesting, fmt::format("line {}", element->line));
  }
  element->is_svg = node.ns == nullptr || node.ns->href == nullptr ||
                    text_of(node.ns->href) == "http://www.w3.org/2000/svg";
  copy_attributes(node, *element);
  Element* previous = nullptr;
  for (const xmlNode* child = node.children; child != nullptr; child = child->next) {
    if (child->type == XML_TEXT_NODE) {
      if (element->children.empty() || !element->children.back()->name.empty()) {
        element->children.push_back(std::make_unique<Element>());
      }
      element->children.back()->text += text_of(child->content);
    } else if (child->type == XML_ELEMENT_NODE) {
      Element& copy = *element->children.emplace_back(copy_element(*child, depth + 1, limits));
      copy.parent = element.get();
      copy.previous = previous;
      if (previous != nullptr) previous->next = &copy;
      previous = &copy;
    }
  }
  return element;
}

}  // namespace

XmlFile parse_xml(std::string_view bytes, const SvgLimits& limits) {
  static std::once_flag initialised;
  std::call_once(initialised, xmlInitParser);
  const std::optional<std::string> mended = with_declaration_first(bytes);
  if (mended) bytes = *mended;
  if (bytes.empty()) throw Error("the file is empty");
  if (bytes.size() > INT_MAX) throw Error("the file is over 2 GiB");
  if (has_endless_tag(bytes)) {
    throw Error(fmt::format("an element has over {} attributes", most_attributes));
  }

  const std::unique_ptr<xmlParserCtxt, void (*)(xmlParserCtxt*)> parser(xmlNewParserCtxt(),
                                                                        xmlFreeParserCtxt);
  ParserState state{limits, parser.get()};
  parser->_private = &state;
  // The error is const from libxml2 2.12 on.
  parser->sax->serror = [](void* context, auto* error) { note_error(context, error); };
  parser->sax->entityDecl = declare_internal_entity;
  parser->sax->getEntity = use_entity;
  parser->sax->startElementNs = start_element;
  parser->sax->endElementNs = end_element;
  parser->sax->processingInstruction = note_instruction;
  parser->sax->comment = nullptr;
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> document(
      xmlCtxtReadMemory(parser.get(), bytes.data(), static_cast<int>(bytes.size()), nullptr,
                        nullptr,
                        XML_PARSE_NOENT | XML_PARSE_NONET | XML_PARSE_BIG_LINES |
                            XML_PARSE_NOCDATA | XML_PARSE_HUGE),
      xmlFreeDoc);
  if (!state.first_error.empty()) throw Error(state.first_error);
  const xmlNode* const root = document ? xmlDocGetRootElement(document.get()) : nullptr;
  if (root == nullptr) throw Error("not well-formed XML");
  return {copy_element(*root, 1, limits), std::move(state.style_sheets), state.nodes, state.bytes};
}

}  // namespace gnomon::svg
