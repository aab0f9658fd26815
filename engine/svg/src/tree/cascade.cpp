#include "tree/cascade.hpp"

#include "css/shorthands.hpp"

namespace gnomon::svg {
namespace {

/// What handling a declaration counts as, beside its text.
constexpr std::size_t bytes_per_declaration = 32;

bool takes_from_css(Tag tag, Attr attr) {
  const bool is_geometry = attr >= "x"_attr && attr <= "d"_attr;
  return !is_geometry || is_shape(tag) || tag == "image"_tag || tag == "svg"_tag ||
         tag == "use"_tag;
}

}  // namespace

const std::vector<const Declaration*>& Cascade::declarations_of(const Element& element,
                                                                const SourceFile& file) {
  const auto [entry, is_new] = matched_.try_emplace(&element);
  if (!is_new) return entry->second;
  std::vector<const Declarations*> blocks = file.sheet->blocks_for(element);
  if (const std::string* style = element.find("style")) {
    report_.style_bytes.add(std::ranges::count(*style, ';') * bytes_per_declaration, element.line);
    blocks.push_back(&style_attributes_.emplace_back(parse_declarations(*style)));
  }
  for (const bool important : {false, true}) {
    for (const Declarations* block : blocks) {
      report_.style_bytes.add(block->size() * sizeof(void*), element.line);
      for (const Declaration& declaration : *block) {
        if (declaration.important == important) entry->second.push_back(&declaration);
      }
    }
  }
  return entry->second;
}

/// False if a variable is missing, or names itself, and has no fallback.
bool Cascade::substitute(std::string_view text, const Variables* variables, std::string& out,
                         int depth) {
  report_.style_bytes.add(text.size() + bytes_per_declaration);
  if (depth > 24) return false;
  for (std::size_t at = 0; (at = text.find("var(")) != std::string_view::npos;) {
    out += text.substr(0, at);
    Scanner scanner(text.substr(at));
    const std::optional<Call> call = scanner.call();
    if (!call) return false;
    text = scanner.rest();
    const std::size_t comma = call->arguments.find(',');
    const std::string_view name = trimmed(call->arguments.substr(0, comma));
    const Variables* owner = variables;
    for (; owner != nullptr && !owner->own.contains(name); owner = owner->outer.get()) {
      report_.style_bytes.add(4);
    }
    const std::size_t before = out.size();
    if (owner != nullptr && substitute(owner->own.at(name), owner, out, depth + 1)) continue;
    out.resize(before);
    if (comma == std::string_view::npos ||
        !substitute(call->arguments.substr(comma + 1), variables, out, depth + 1)) {
      return false;
    }
  }
  out += text;
  return true;
}

void Cascade::expand(const Declaration& declaration, const StyleContext& context,
                     const Longhand& visit) {
  std::string text;
  if (!substitute(declaration.value, context.variables.get(), text, 0)) text = "unset";
  const auto set = [&](std::string_view name, std::string_view value) {
    if (const std::optional<Attr> attr = find_attribute(name, AttributeInfo::css)) {
      visit(*attr, value);
    } else if (would_show(name, value)) {
      report_.note("the CSS property " + std::string(name));
    }
  };
  const std::optional<Declarations> longhands = expand_shorthand(declaration.name, text);
  if (!longhands) return set(declaration.name, text);
  for (const Declaration& longhand : *longhands) {
    report_.style_bytes.add(longhand.value.size() + bytes_per_declaration);
    set(longhand.name, longhand.value);
  }
}

const Value* Cascade::parse(Attr attr, std::string_view text, const StyleContext& context,
                            bool in_css) {
  report_.style_bytes.add(text.size() + bytes_per_declaration);
  ValueContext values{
      context.units, attr == "font-weight"_attr ? context.font_weight : context.units.font_size,
      [&](std::string_view address) { return files_.link_to(*context.file, address); }};
  values.units.in_css = in_css;
  const Grammar grammar = info_of(attr).grammar;
  const bool is_plain = grammar == Grammar::path || grammar == Grammar::points;
  const float relative_to = is_plain ? 0 : values.inherited_number;
  std::string key{static_cast<char>(attr), in_css ? 'c' : 'x', context.units.dark ? 'd' : 'l'};
  key.append(reinterpret_cast<const char*>(&relative_to), sizeof(relative_to));
  (key += context.file->prefix) += text;
  const auto [entry, is_new] = parsed_.try_emplace(std::move(key));
  const Value*& kept = entry->second;
  if (!is_new) return kept;
  // Parsing is slower than finding, and what it makes is larger than its text.
  report_.style_bytes.add(4 * text.size() + sizeof(Value));
  if (std::optional<Value> value = parse_value(attr, text, values)) {
    kept = tree_.keep(std::move(*value));
  } else if (text.find('(') != std::string_view::npos) {
    const std::string_view name = info_of(attr).name;
    report_.note("the " + std::string(name.substr(name.find(':') + 1)) + ' ' + excerpt(text));
  }
  return kept;
}

/// Weakest first. It also adds the element's variables to `context`.
std::vector<Cascade::Specified> Cascade::specified_for(const Element& element, Tag tag,
                                                       StyleContext& context) {
  const std::vector<const Declaration*>& declarations = declarations_of(element, *context.file);
  report_.style_bytes.add(declarations.size() * bytes_per_declaration, element.line);
  Variables variables{context.variables};
  for (const Declaration* declaration : declarations) {
    if (declaration->name.starts_with("--")) variables.own[declaration->name] = declaration->value;
  }
  if (!variables.own.empty()) context.variables = std::make_shared<Variables>(std::move(variables));

  std::vector<Specified> specified;
  if (tag == "svg"_tag || tag == "symbol"_tag || tag == "marker"_tag || tag == "image"_tag) {
    specified.push_back({"overflow"_attr, element.parent != nullptr ? "hidden" : "visible"});
  }
  for (const auto& [name, value] : element.attributes) {
    report_.style_bytes.add(bytes_per_declaration / 4, element.line);
    const std::optional<Attr> attr = find_attribute(name, AttributeInfo::xml);
    if (name == "xml:space") {
      specified.push_back({"white-space"_attr, value == "preserve" ? "pre" : "normal"});
    } else if (!attr) {
      if (would_show(name, value)) report_.note("the attribute " + name);
    } else if (*attr != "href"_attr && (tag != "g"_tag || takes_from_css(tag, *attr))) {
      std::string& text = specified.emplace_back(Specified{*attr}).text;
      if (!substitute(value, context.variables.get(), text, 0)) text.clear();
    }
  }
  for (const Declaration* declaration : declarations) {
    if (declaration->name.starts_with("--")) continue;
    expand(*declaration, context, [&](Attr attr, std::string_view text) {
      if (!takes_from_css(tag, attr)) return;
      specified.push_back({attr, std::string(text), true, declaration->important});
    });
  }
  return specified;
}

std::vector<Attr> Cascade::apply(const Element& element, Node& node, StyleContext& context) {
  const std::vector<Specified> specified = specified_for(element, node.tag, context);
  std::vector<Attr> important;
  // Other values depend on these.
  const auto comes_first = [](Attr attr) {
    return attr == "font-size"_attr || attr == "font-weight"_attr || attr == "color-scheme"_attr;
  };
  const auto set_all = [&](bool first) {
    for (const Specified& one : specified) {
      if (comes_first(one.attr) != first) continue;
      const Value* const value = parse(one.attr, one.text, context, one.in_css);
      if (value == nullptr) continue;
      node.set(one.attr, value);
      if (one.important && std::ranges::count(important, one.attr) == 0)
        important.push_back(one.attr);
    }
  };
  set_all(true);
  const auto own_number = [&](Attr attr, float inherited) {
    const Value* const value = node.find(attr);
    return value != nullptr && !value->numbers.empty() ? value->number() : inherited;
  };
  context.units.font_size = own_number("font-size"_attr, context.units.font_size);
  context.font_weight = own_number("font-weight"_attr, context.font_weight);
  if (element.parent == nullptr) context.units.root_font_size = context.units.font_size;
  if (const Value* scheme = node.find("color-scheme"_attr)) {
    context.units.dark = scheme->is("dark") || scheme->is("only dark") || scheme->is("dark only");
  }
  set_all(false);
  return important;
}

}  // namespace gnomon::svg
