#include <charconv>
#include <map>

#include "assimp/node_graph.hpp"
#include "assimp/screening.hpp"

namespace gnomon::io::assimp {
namespace {

/// FBX's nodes are its "Model" records, and its "C" records connect a child to a parent.
struct FbxNodes {
  std::vector<std::int64_t> models;
  std::vector<std::pair<std::int64_t, std::int64_t>> children_and_parents;
};

/// Little-endian, with zeros for what is past the end.
std::uint64_t number_at(std::string_view bytes, std::size_t offset, std::size_t size) {
  std::uint64_t number = 0;
  if (offset < bytes.size()) bytes.copy(reinterpret_cast<char*>(&number), size, offset);
  return number;
}

/// A record is where it ends, the number and the length of its properties, its name, those
/// properties, and the records inside it. Each property starts with a letter for its type.
FbxNodes read_binary_fbx(std::string_view bytes, const Import& import) {
  using namespace std::string_view_literals;
  constexpr std::string_view between_objects = "S\2\0\0\0OOL"sv;
  const std::size_t word = number_at(bytes, 23, 4) >= 7500 ? 8 : 4;
  FbxNodes nodes;
  std::vector<std::uint64_t> ends;
  for (std::size_t at = 27; at + 3 * word < bytes.size();) {
    while (!ends.empty() && at >= ends.back()) ends.pop_back();
    const std::uint64_t end = number_at(bytes, at, word);
    if (end == 0 && ends.empty()) break;
    const std::string_view name =
        bytes.substr(at + 3 * word + 1, number_at(bytes, at + 3 * word, 1));
    const std::size_t start = at + 3 * word + 1 + name.size();
    const std::string_view properties = bytes.substr(start, number_at(bytes, at + 2 * word, word));
    at = start + properties.size();
    const auto id_at = [&](std::size_t offset) {
      return static_cast<std::int64_t>(number_at(properties, offset, 8));
    };
    if (name == "Model") nodes.models.push_back(id_at(1));
    if (name == "C" && properties.starts_with(between_objects)) {
      nodes.children_and_parents.emplace_back(id_at(8), id_at(17));
    }
    if (end > at) ends.push_back(end);
    import.check_depth(ends.size());
  }
  return nodes;
}

std::int64_t take_id(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t,"), text.size()));
  std::int64_t id = 0;
  text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), id).ptr - text.data());
  return id;
}

FbxNodes read_text_fbx(std::string_view text, const Import& import) {
  FbxNodes nodes;
  std::uint64_t depth = 0;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    bool quoted = false;
    for (const char letter : line) {
      if (letter == '"') quoted = !quoted;
      if (quoted) continue;
      if (letter == ';') break;
      if (letter == '{') import.check_depth(++depth);
      if (letter == '}' && depth > 0) --depth;
    }
    if (line.starts_with("Model:")) {
      line.remove_prefix(6);
      nodes.models.push_back(take_id(line));
    } else if (line.starts_with("C:") && line.find("\"OO\"") != std::string_view::npos) {
      line.remove_prefix(line.find("\"OO\"") + 4);
      const std::int64_t child = take_id(line);
      nodes.children_and_parents.emplace_back(child, take_id(line));
    }
  }
  return nodes;
}

}  // namespace

void screen_fbx(std::string_view bytes, const Import& import) {
  const FbxNodes nodes = bytes.starts_with("Kaydara FBX Binary") ? read_binary_fbx(bytes, import)
                                                                 : read_text_fbx(bytes, import);
  NodeGraph graph(import);
  std::map<std::int64_t, std::size_t> by_id{{0, 0}};
  for (const std::int64_t id : nodes.models) by_id.emplace(id, graph.add(std::to_string(id)));
  for (const auto& [child, parent] : nodes.children_and_parents) {
    if (by_id.contains(child) && by_id.contains(parent)) graph.link(by_id[parent], by_id[child]);
  }
  graph.expand();
}

}  // namespace gnomon::io::assimp
