#pragma once

#include <bitset>
#include <deque>
#include <map>
#include <memory>
#include <unordered_map>

#include "gnomon/motion/easing.hpp"
#include "gnomon/vector/internal/bitmap.hpp"
#include "gnomon/vector/internal/fonts.hpp"
#include "gnomon/vector/internal/path_measure.hpp"

#include "animation/timing.hpp"
#include "tree/value.hpp"

namespace gnomon::svg {

using NodeId = std::uint32_t;
inline constexpr NodeId no_node = ~0U;
inline constexpr NodeId root_node = 0;

/// An element with what the cascade gave it. Each `<use>` has its own copy of what it names.
struct Node {
  Tag tag{};
  bool excluded = false;  ///< By a condition, or by a `<switch>`.
  bool reshapes = false;  ///< An animation may change its geometry.
  NodeId parent = no_node;
  NodeId viewport = no_node;  ///< The nearest `<svg>` or `<symbol>` around it.
  long line = 0;
  std::vector<NodeId> children;
  std::string text;
  std::bitset<attribute_table.size()> has;
  std::vector<std::pair<Attr, const Value*>> properties;

  const Value* find(Attr attr) const {
    if (!has[static_cast<std::size_t>(attr)]) return nullptr;
    return std::ranges::find(properties, attr, &std::pair<Attr, const Value*>::first)->second;
  }
  void set(Attr attr, const Value* value) {
    if (find(attr) != nullptr)
      std::erase_if(properties, [&](auto& own) { return own.first == attr; });
    has[static_cast<std::size_t>(attr)] = value->kind != Value::Kind::absent;
    if (value->kind != Value::Kind::absent) properties.emplace_back(attr, value);
  }
};

struct Keyframe {
  float offset = 0;
  const Value* value = nullptr;  ///< Null for the value that lies under the animation.
  Easing easing;                 ///< To the next. Empty is linear.
};

/// A path to move along, and how to turn on it.
struct Track {
  detail::PathMeasure measure;
  bool follows = false;
  float degrees = 0;

  /// As a transform.
  Value at(float distance) const;
};

/// Changes one attribute of one node.
struct Animation {
  NodeId node = 0;
  Attr attr{};
  std::size_t timing = 0;
  std::vector<Keyframe> keyframes;  ///< At least one, in order.
  bool discrete = false;
  bool additive = false;
  bool accumulates = false;
  bool from_css = false;
  std::shared_ptr<const Track> track;  ///< With one, the keyframes are distances along it.
};

struct FontFace {
  std::string family;
  Vec2 weights{400, 400};
  bool italic = false;
  detail::Typeface typeface;
};

/// A file, and the files that it names, with nothing left to parse. It never changes once built.
struct Tree {
  std::vector<Node> nodes;  ///< Each before its descendants. Other files have roots of their own.
  std::deque<Value> values;
  std::unordered_map<std::string, NodeId> ids;
  std::unordered_map<std::string, detail::Bitmap> images;  ///< By the links that name them.
  std::map<std::string, std::vector<NodeId>, std::less<>> selectors;
  std::vector<FontFace> fonts;
  std::vector<Timing> timings;
  std::vector<Animation> animations;  ///< Those of one node and attribute are neighbours.

  const Value* keep(Value value) { return &values.emplace_back(std::move(value)); }
  NodeId find(const std::string& link) const {
    const auto found = ids.find(link);
    return found != ids.end() ? found->second : no_node;
  }
};

}  // namespace gnomon::svg
