#include <map>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"

#include "assimp/screening.hpp"

namespace gnomon::io::assimp {
namespace {

/// The value in `tag` of the attribute, or "".
std::string_view attribute_of(std::string_view tag, std::string_view name) {
  for (std::size_t at = 0; (at = tag.find(name, at + 1)) != std::string_view::npos;) {
    const std::size_t quote = tag.find_first_not_of(" =", at + name.size());
    if (tag[at - 1] > ' ' || quote >= tag.size() || (tag[quote] != '"' && tag[quote] != '\'')) {
      continue;
    }
    return tag.substr(quote + 1, tag.find(tag[quote], quote + 1) - quote - 1);
  }
  return {};
}

/// A file's <node> elements, and which of them each holds or instances.
class NodeGraph {
 public:
  NodeGraph(std::string_view text, const Import& import) : import_(import) {
    std::vector<std::size_t> open{0};  // The innermost node at each depth of the XML.
    for (std::size_t at = 0; (at = text.find('<', at)) != std::string_view::npos;) {
      const std::size_t end = text.find(text.substr(at).starts_with("<!--") ? "-->" : ">", at);
      read_tag(text.substr(at + 1, end - at - 1), open);
      check_depth(open.size());
      at = end;
    }
  }

  /// How many nodes there are in and below one.
  std::uint64_t expand(std::size_t index = 0, std::size_t depth = 0) {
    Entry& node = nodes_[index];
    if (node.expanded > 0) return node.expanded;
    if (std::exchange(node.entered, true)) {
      throw Error(fmt::format("node \"{}\" instances itself: the nodes form a cycle", node.id));
    }
    check_depth(depth);
    for (const std::string_view id : node.instances) {
      if (by_id_.contains(id)) node.children.push_back(by_id_.at(id));
    }
    std::uint64_t count = 1;
    for (const std::size_t child : node.children) {
      count += expand(child, depth + 1);
      import_.expect_parts(count);
    }
    return node.expanded = count;
  }

 private:
  struct Entry {
    std::string_view id;
    std::vector<std::size_t> children;
    std::vector<std::string_view> instances;
    std::uint64_t expanded = 0;
    bool entered = false;
  };

  void read_tag(std::string_view tag, std::vector<std::size_t>& open) {
    if (tag.starts_with('/') && open.size() > 1) open.pop_back();
    if (tag.empty() || tag.find_first_of("/!?") == 0) return;
    const std::string_view name = tag.substr(0, tag.find_first_of(" \t\r\n/"));
    std::size_t innermost = open.back();
    if (name == "node" || name == "visual_scene") {
      nodes_[innermost].children.push_back(nodes_.size());
      innermost = nodes_.size();
      nodes_.push_back({attribute_of(tag, "id")});
      by_id_[nodes_.back().id] = innermost;
      by_id_.try_emplace(attribute_of(tag, "name"), innermost);  // Assimp falls back on that.
    } else if (name == "instance_node" && attribute_of(tag, "url").size() > 1) {
      nodes_[innermost].instances.push_back(attribute_of(tag, "url").substr(1));
    }
    if (!tag.ends_with('/')) open.push_back(innermost);
  }

  void check_depth(std::size_t depth) const {
    if (const std::size_t limit = import_.options().limits.nesting; depth > limit) {
      throw Error(fmt::format("it is nested deeper than the limit of {} (limits.nesting)", limit));
    }
  }

  const Import& import_;
  std::vector<Entry> nodes_{1};  // The first stands for the file.
  std::map<std::string_view, std::size_t> by_id_;
};

}  // namespace

void screen_collada(std::string_view text, const Import& import) {
  NodeGraph(text, import).expand();
}

}  // namespace gnomon::io::assimp
