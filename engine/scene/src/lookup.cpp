#include "gnomon/scene/lookup.hpp"

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/scene/internal/graph.hpp"

namespace gnomon {

Node find_below(Node top, std::string_view name) {
  detail::Graph& graph = detail::Graph::of(top);
  const std::uint32_t start = detail::Graph::index_of(top);
  const std::string_view bare = detail::bone_name(name);
  Node exact;
  Node alike;
  graph.walk(start, [&](std::uint32_t node) {
    if (exact || node == start) return !exact;
    if (graph.name(node) == name) exact = graph.handle(node);
    if (!alike && detail::bone_name(graph.name(node)) == bare) alike = graph.handle(node);
    return true;
  });
  return exact ? exact : alike;
}

Node at_below(Node top, std::string_view name) {
  if (const Node node = find_below(top, name)) return node;
  const std::string place = top.parent() ? fmt::format("below \"{}\"", top.path()) : "in the scene";
  throw Error(fmt::format("there is no node \"{}\" anywhere {}", name, place));
}

std::string_view detail::bone_name(std::string_view path) {
  return path.substr(path.find_last_of("/:|") + 1);
}

bool detail::is_within(Node node, Node top) {
  while (node && node != top) node = node.parent();
  return !!node;
}

}  // namespace gnomon
