#include "tree/builder.hpp"

#include <fmt/format.h>

#include "animation/keyframes.hpp"
#include "animation/smil.hpp"
#include "tree/cascade.hpp"

namespace gnomon::svg {
namespace {

/// The language is English, whatever the locale.
bool passes_conditions(const Element& element) {
  const std::string* const extensions = element.find("requiredExtensions");
  if (extensions != nullptr) return false;
  const std::string* const languages = element.find("systemLanguage");
  return languages == nullptr ||
         std::ranges::any_of(split_outside(*languages, ","), [](std::string_view language) {
           return same_word(language.substr(0, language.find('-')), "en");
         });
}

class TreeBuilder {
 public:
  TreeBuilder(Files& files, LoadReport& report, Tree& tree)
      : files_(files), report_(report), tree_(tree), cascade_(files, report, tree) {}

  void build() {
    // NOLINTNEXTLINE(modernize-loop-convert): building adds files.
    for (std::size_t i = 0; i < files_.all().size(); ++i) {
      const SourceFile& file = files_.all()[i];
      const NodeId root =
          add(*file.xml.root, no_node, {&file, nullptr, {.viewport = file.size}}, false);
      tree_.ids.emplace(file.prefix, root);
      for (const auto& [attr, pixels] : {std::pair("x"_attr, 0.0F),
                                         {"y"_attr, 0.0F},
                                         {"width"_attr, file.size.x},
                                         {"height"_attr, file.size.y}}) {
        tree_.nodes[root].set(attr, tree_.keep(Value::of_length(pixels)));
      }
    }
    add_smil_animations(smil_targets_, files_, cascade_, report_, tree_);
    order_animations();
    files_.decode_images();
  }

 private:
  /// Returns `no_node` for what is never drawn. `is_copy` is for what is below a `<use>`.
  NodeId add(const Element& element, NodeId parent, StyleContext context, bool is_copy) {
    report_.steps.add(1, element.line);
    const std::optional<Tag> tag = tag_of(element);
    if (!tag) return no_node;
    const bool is_used = parent != no_node && tree_.nodes[parent].tag == "use"_tag;
    if (is_copy && !is_graphic(*tag) && !(is_used && *tag == "symbol"_tag)) return no_node;
    if (open_.size() >= report_.limits.nesting) {
      Tally(report_.limits.nesting, "nested elements and references", "nesting")
          .refuse(element.line);
    }

    const NodeId id = add_node(*tag, parent, element.line);
    tree_.nodes[id].excluded = !passes_conditions(element);
    const std::vector<Attr> important = cascade_.apply(element, tree_.nodes[id], context);
    add_css_animations(id, important, context, cascade_, report_, tree_);
    add_names(element, id, *context.file, is_copy);
    for (const Element* animation : animations_of(element, *context.file)) {
      report_.rules.add(1, element.line);
      smil_targets_.push_back({animation, id, context});
    }
    note_unsupported(tree_.nodes[id]);

    open_.push_back(&element);
    if (const std::string* address = element.find("href")) follow(*address, id, context);
    if (*tag != "use"_tag) add_children(element, id, context, is_copy);
    open_.pop_back();
    return id;
  }

  std::optional<Tag> tag_of(const Element& element) {
    if (!element.is_svg) return std::nullopt;
    if (const std::optional<Tag> tag = find_tag(element.name)) return tag;
    if (is_one_of(element.name,
                  "foreignObject video audio iframe canvas font flowRoot meshgradient hatch "
                  "solidcolor discard animateColor")) {
      if (passes_conditions(element)) report_.note('<' + element.name + '>');
      return std::nullopt;
    }
    if (element.children.empty() ||
        is_one_of(element.name, "title desc metadata style script animateMotion")) {
      return std::nullopt;
    }
    return "defs"_tag;  // What is in an unknown element can still be referred to.
  }

  NodeId add_node(Tag tag, NodeId parent, long line) {
    report_.nodes.add(1, line);
    const auto id = static_cast<NodeId>(tree_.nodes.size());
    tree_.nodes.push_back({.tag = tag, .parent = parent, .line = line});
    if (parent == no_node) return id;
    Node& above = tree_.nodes[parent];
    above.children.push_back(id);
    tree_.nodes[id].viewport =
        above.tag == "svg"_tag || above.tag == "symbol"_tag ? parent : above.viewport;
    return id;
  }

  void add_text(std::string text, NodeId parent) {
    const long line = tree_.nodes[parent].line;
    report_.style_bytes.add(text.size(), line);
    tree_.nodes[add_node("#text"_tag, parent, line)].text = std::move(text);
  }

  void add_children(const Element& element, NodeId id, const StyleContext& context, bool is_copy) {
    const Tag tag = tree_.nodes[id].tag;
    const NodeId parent = tree_.nodes[id].parent;
    if (tag == "a"_tag && parent != no_node && is_text_content(tree_.nodes[parent].tag)) {
      tree_.nodes[id].tag = "tspan"_tag;
    }
    const bool has_text = is_text_content(tree_.nodes[id].tag);
    bool has_chosen = false;
    for (const auto& child : element.children) {
      if (child->name.empty()) {
        report_.steps.add(1, element.line);
        if (has_text && tag != "tref"_tag) add_text(child->text, id);
        continue;
      }
      const NodeId added = add(*child, id, context, is_copy);
      if (added == no_node) continue;
      Node& node = tree_.nodes[added];
      const bool is_span = is_text_content(node.tag) && node.tag != "text"_tag;
      node.excluded = node.excluded || is_span != has_text ||
                      (node.tag == "textPath"_tag && tag == "tspan"_tag && element.name != "a");
      if (tag == "switch"_tag && is_graphic(node.tag) && !node.excluded) {
        node.excluded = std::exchange(has_chosen, true);
      }
    }
  }

  void follow(const std::string& address, NodeId id, StyleContext context) {
    const Tag tag = tree_.nodes[id].tag;
    const auto set_link = [&](std::string link) {
      tree_.nodes[id].set("href"_attr,
                          tree_.keep({.kind = Value::Kind::link, .links = {std::move(link)}}));
    };
    if (tag == "a"_tag) return;
    const bool names_element =
        !detail::is_data_uri(trimmed(address)) && address.find('#') != std::string::npos;
    if (tag == "image"_tag || (tag == "feImage"_tag && !names_element)) {
      return set_link(files_.link_to_image(*context.file, address));
    }
    report_.style_bytes.add(address.size(), tree_.nodes[id].line);
    if (tag != "use"_tag && tag != "tref"_tag)
      return set_link(files_.link_to(*context.file, address));

    const Files::Target target = files_.target_of(*context.file, address);
    if (target.file == nullptr) return;
    const Element* const element =
        target.id.empty() ? target.file->xml.root.get() : target.file->find(target.id);
    if (element == nullptr || std::ranges::count(open_, element) > 0) return;
    if (tag == "tref"_tag) {
      report_.steps.add(target.file->xml.elements, tree_.nodes[id].line);
      return add_text(element->all_text(), id);
    }
    context.file = target.file;
    add(*element, id, context, true);
  }

  void add_names(const Element& element, NodeId id, const SourceFile& file, bool is_copy) {
    const std::string name(element.get("id"));
    report_.style_bytes.add(name.size() + 8 * element.get("class").size(), element.line);
    if (!name.empty() && !is_copy) tree_.ids.emplace(file.prefix + name, id);
    if (file.depth > 0) return;
    if (!name.empty()) tree_.selectors['#' + name].push_back(id);
    for (const std::string_view word : words_of(element.get("class"))) {
      tree_.selectors['.' + std::string(word)].push_back(id);
    }
  }

  void note_unsupported(const Node& node) {
    const Value* const space = node.find("color-interpolation"_attr);
    if (space != nullptr && space->is("linearRGB")) report_.note("color-interpolation: linearRGB");
    const Value* const input = node.find("in"_attr);
    const Value* const other = node.find("in2"_attr);
    for (const Value* name : {input, other}) {
      if (name != nullptr &&
          is_one_of(name->text, "BackgroundImage BackgroundAlpha FillPaint StrokePaint")) {
        report_.note("the filter input " + name->text);
      }
    }
  }

  const std::vector<const Element*>& animations_of(const Element& element, const SourceFile& file) {
    if (indexed_.insert(&file).second) {
      for (const Element* animation : file.animations) {
        const std::string_view address = trimmed(animation->get("href"));
        by_target_[address.starts_with('#') ? file.find(address.substr(1)) : animation->parent]
            .push_back(animation);
      }
    }
    static const std::vector<const Element*> none;
    const auto found = by_target_.find(&element);
    return found != by_target_.end() ? found->second : none;
  }

  /// Also finds the nodes whose geometry can change.
  void order_animations() {
    std::ranges::stable_sort(tree_.animations, {}, [](const Animation& animation) {
      return std::pair(animation.node, animation.attr);
    });
    std::vector<Node>& nodes = tree_.nodes;
    for (const Animation& animation : tree_.animations) {
      Node& node = nodes[animation.node];
      const bool hides_letters = animation.attr == "display"_attr && is_text_content(node.tag);
      node.reshapes = node.reshapes || hides_letters ||
                      (info_of(animation.attr).flags & AttributeInfo::reshapes) != 0;
    }
    for (Node& node : nodes) node.reshapes |= node.parent != no_node && nodes[node.parent].reshapes;
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
      if (!is_text_content(node->tag) || node->tag == "text"_tag) continue;
      const Value* const link = node->find("href"_attr);
      const NodeId path = link != nullptr ? tree_.find(link->links[0]) : no_node;
      nodes[node->parent].reshapes |= node->reshapes || (path != no_node && nodes[path].reshapes);
    }
  }

  Files& files_;
  LoadReport& report_;
  Tree& tree_;
  Cascade cascade_;
  std::vector<const Element*> open_;
  std::set<const SourceFile*> indexed_;
  std::unordered_map<const Element*, std::vector<const Element*>> by_target_;
  std::vector<SmilTarget> smil_targets_;
};

/// A definition is only drawn through a `<use>`, so it gets one. Returns whether it is one.
bool use_if_defined(SourceFile& file, const Element& chosen, Vec2& size) {
  const Element* around = &chosen;
  while (around != nullptr && around->name != "defs" && around->name != "symbol") {
    around = around->parent;
  }
  if (around == nullptr) return false;
  auto use = std::make_unique<Element>(Element{.name = "use", .parent = file.xml.root.get()});
  use->attributes.push_back({"href", '#' + std::string(chosen.get("id"))});
  const std::optional<Value> box = parse_value("viewBox"_attr, chosen.get("viewBox"), {});
  if (chosen.name == "symbol" && box && box->number(2) > 0 && box->number(3) > 0) {
    size = {box->number(2), box->number(3)};
    use->attributes.push_back({"width", fmt::format("{}", size.x)});
    use->attributes.push_back({"height", fmt::format("{}", size.y)});
  }
  file.xml.root->children.push_back(std::move(use));
  return true;
}

}  // namespace

Subject build_tree(std::string_view bytes, const std::filesystem::path& path,
                   const std::string& element, LoadReport& report, Tree& tree) {
  Files files(bytes, path, report, tree);
  SourceFile& file = files.all().front();
  const Element* const chosen = element.empty() ? file.xml.root.get() : file.find(element);
  if (chosen == nullptr) throw Error(fmt::format("no element has the id \"{}\"", element));
  Subject subject;
  const bool is_definition = use_if_defined(file, *chosen, subject.size);
  TreeBuilder(files, report, tree).build();
  if (chosen == file.xml.root.get()) return {root_node, file.has_size ? file.size : Vec2(0)};
  subject.node = is_definition ? tree.nodes[root_node].children.back() : tree.find(element);
  if (subject.node == no_node) {
    throw Error(fmt::format("the element \"{}\" is not one that can be drawn", element));
  }
  return subject;
}

}  // namespace gnomon::svg
