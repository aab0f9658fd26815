#include "overrides/keypaths.hpp"

#include <numeric>
#include <unordered_set>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/limits.hpp"

#include "model/quote.hpp"
#include "overrides/name_tree.hpp"

namespace gnomon::lottie {
namespace {

/// One part of a keypath.
struct Step {
  enum class Kind : std::uint8_t { name, any_name, any_names };

  Kind kind = Kind::name;
  std::string name;
};

/// Bit i is set if the first i steps can match the names so far.
using Progress = std::uint64_t;
constexpr std::size_t max_steps = 63;

std::vector<Step> split_keypath(std::string_view keypath) {
  std::vector<Step> steps(1);
  std::size_t start = 0;
  for (std::size_t i = 0; i <= keypath.size(); ++i) {
    if (i < keypath.size() && keypath[i] != '.') {
      if (keypath[i] == '\\' && i + 1 < keypath.size()) ++i;
      steps.back().name += keypath[i];
      continue;
    }
    const std::string_view written = keypath.substr(start, i - start);
    if (written == "*") steps.back().kind = Step::Kind::any_name;
    if (written == "**") steps.back().kind = Step::Kind::any_names;
    if (i < keypath.size()) steps.emplace_back();
    start = i + 1;
  }
  return steps;
}

Progress with_skips(Progress progress, std::span<const Step> steps) {
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].kind == Step::Kind::any_names && (progress >> i & 1U) != 0) {
      progress |= Progress{2} << i;
    }
  }
  return progress;
}

Progress after_name(Progress before, std::string_view name, std::span<const Step> steps) {
  Progress after = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if ((before >> i & 1U) == 0) continue;
    if (steps[i].kind == Step::Kind::any_names) {
      after |= Progress{1} << i;
    } else if (steps[i].kind == Step::Kind::any_name || steps[i].name == name) {
      after |= Progress{2} << i;
    }
  }
  return with_skips(after, steps);
}

bool reaches_inside(Overridable property) {
  return !property || property == LottieProperty::color || property == LottieProperty::stroke_width;
}

std::string_view words_for(Overridable property) {
  constexpr std::array names{"colour",       "opacity",         "stroke width",
                             "anchor",       "position",        "scale",
                             "rotation",     "shadow colour",   "shadow opacity",
                             "shadow angle", "shadow distance", "shadow softness"};
  return property ? names.at(static_cast<std::size_t>(*property)) : "text";
}

/// Levenshtein's distance between the names' beginnings, without regard to ASCII letter case.
int edit_distance(std::string_view a, std::string_view b) {
  constexpr std::size_t compared = 48;
  a = a.substr(0, compared);
  b = b.substr(0, compared);
  std::array<int, compared + 1> row{};
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    int diagonal = row[0]++;
    for (std::size_t j = 0; j < b.size(); ++j) {
      const int replaced = diagonal + ((letter | 0x20) == (b[j] | 0x20) ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, diagonal + 1});
    }
  }
  return row[b.size()];
}

/// How far a node is from what the steps name: its own name from the last that is spelt out, and
/// each earlier one from the most similar of its ancestors.
int distance_from(const std::vector<NameNode>& tree, int node, std::span<const Step> steps) {
  int total = 0;
  bool is_last = true;
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    if (step->kind != Step::Kind::name) continue;
    int nearest = edit_distance(step->name, is_last ? tree[node].name : "");
    for (int up = tree[node].parent; !is_last && up >= 0; up = tree[up].parent) {
      nearest = std::min(nearest, edit_distance(step->name, tree[up].name));
    }
    total += nearest * (std::exchange(is_last, false) ? 2 : 1);
  }
  return total;
}

std::string advice_for(const std::vector<NameNode>& tree, std::string_view keypath,
                       std::span<const Step> steps, Overridable property) {
  std::vector<bool> usable(tree.size());
  for (int node = static_cast<int>(tree.size()) - 1; node >= 0; --node) {
    usable[node] = usable[node] || !tree[node].keys.empty();
    if (usable[node] && reaches_inside(property) && tree[node].parent >= 0) {
      usable[tree[node].parent] = true;
    }
  }
  constexpr std::size_t most_compared = 5000;
  std::vector<std::pair<int, int>> ranked;
  std::string advice;
  for (int node = 0; std::cmp_less(node, tree.size()); ++node) {
    const std::string_view name = tree[node].name;
    if (advice.empty() && name.size() > 1 && name.size() <= keypath.size() &&
        name.find('.') != std::string_view::npos && keypath.find(name) != std::string_view::npos) {
      advice = fmt::format("; the name {} itself contains a dot, which is written \\. as in {}",
                           in_quotes(name), in_quotes(keypath_of(tree, node)));
    }
    if (usable[node] && ranked.size() < most_compared) {
      ranked.emplace_back(distance_from(tree, node, steps), node);
    }
  }
  if (ranked.empty()) return advice + "; nothing in the animation has one";

  std::ranges::sort(ranked);
  std::vector<std::string> nearest;
  for (std::size_t i = 0; i < std::min<std::size_t>(ranked.size(), 30) && nearest.size() < 3; ++i) {
    const std::string path = in_quotes(keypath_of(tree, ranked[i].second));
    if (std::ranges::find(nearest, path) != nearest.end()) continue;
    advice += (nearest.empty() ? "; the nearest are " : ", ") + path;
    nearest.push_back(path);
  }
  return advice;
}

}  // namespace

Matches match_keypath(const Composition& composition, std::string_view keypath,
                      Overridable property) {
  const std::vector<Step> steps = split_keypath(keypath);
  if (steps.size() > max_steps) {
    throw Error(fmt::format("{}: the keypath {} has over {} parts; ** stands for any number",
                            composition.name, in_quotes(keypath), max_steps));
  }
  const std::vector<NameNode> tree = build_name_tree(composition, property);
  const Progress complete = Progress{1} << steps.size();
  std::vector<Progress> progress;
  progress.reserve(tree.size());
  Matches matches{std::string(keypath), property};
  for (const NameNode& node : tree) {
    const Progress before = node.parent < 0 ? with_skips(1, steps) : progress[node.parent];
    const bool inherits = node.parent >= 0 && reaches_inside(property);
    progress.push_back(after_name(before, node.name, steps) | (inherits ? before & complete : 0));
    if ((progress.back() & complete) != 0) {
      matches.keys.insert(matches.keys.end(), node.keys.begin(), node.keys.end());
    }
  }
  if (matches.keys.empty()) {
    throw Error(fmt::format("{}: the keypath {} reaches no {}{}", composition.name,
                            in_quotes(keypath), words_for(property),
                            advice_for(tree, keypath, steps, property)));
  }
  std::ranges::sort(matches.keys);
  matches.keys.erase(std::unique(matches.keys.begin(), matches.keys.end()), matches.keys.end());
  return matches;
}

std::vector<std::string> list_keypaths(const Composition& composition) {
  const std::vector<NameNode> tree = build_name_tree(composition, std::nullopt);
  std::vector<std::string> paths;
  std::unordered_set<std::string> seen;
  std::size_t bytes = 0;
  for (int node = 0; std::cmp_less(node, tree.size()); ++node) {
    if (tree[node].name.empty()) continue;
    std::string path = keypath_of(tree, node);
    bytes = detail::sum_within(bytes, path.size(), composition.limits.unpacked_bytes,
                               "bytes of keypaths", "unpacked_bytes", composition.name);
    if (seen.insert(path).second) paths.push_back(std::move(path));
  }
  return paths;
}

}  // namespace gnomon::lottie
