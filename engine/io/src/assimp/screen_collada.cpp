#include <map>

#include "assimp/node_graph.hpp"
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

}  // namespace

void screen_collada(std::string_view text, const Import& import) {
  NodeGraph graph(import);
  std::map<std::string_view, std::size_t> by_id;
  std::vector<std::pair<std::size_t, std::string_view>> instances;
  std::vector<std::size_t> open{0};  // The innermost node at each depth of the XML.
  for (std::size_t at = 0; (at = text.find('<', at)) != std::string_view::npos;) {
    const std::size_t end = text.find(text.substr(at).starts_with("<!--") ? "-->" : ">", at);
    const std::string_view tag = text.substr(at + 1, end - at - 1);
    at = end;
    if (tag.starts_with('/') && open.size() > 1) open.pop_back();
    if (tag.empty() || tag.find_first_of("/!?") == 0) continue;
    const std::string_view name = tag.substr(0, tag.find_first_of(" \t\r\n/"));
    std::size_t innermost = open.back();
    if (name == "node" || name == "visual_scene") {
      innermost = graph.add(std::string(attribute_of(tag, "id")));
      graph.link(open.back(), innermost);
      by_id[attribute_of(tag, "id")] = innermost;
      by_id.try_emplace(attribute_of(tag, "name"), innermost);  // Assimp falls back on that.
    } else if (name == "instance_node" && attribute_of(tag, "url").size() > 1) {
      instances.emplace_back(innermost, attribute_of(tag, "url").substr(1));
      import.expect_parts(instances.size());
    }
    if (!tag.ends_with('/')) open.push_back(innermost);
    import.check_depth(open.size());
  }
  for (const auto& [parent, id] : instances) {
    if (by_id.contains(id)) graph.link(parent, by_id.at(id));
  }
  graph.expand();
}

}  // namespace gnomon::io::assimp
