#pragma once

#include <atomic>
#include <deque>
#include <variant>

#include "model/text_model.hpp"
#include "script/syntax.hpp"

// The animation as expressions see it: After Effects' tree of named groups and properties, with
// values in the file's own units. It has what is never drawn too, such as sliders and hidden
// shapes. Only a file with expressions has one.
namespace gnomon::lottie {

/// Properties with the same source share one.
struct Expression {
  script::Program program;
  std::string error;  ///< Why the source could not be compiled, if so.
  mutable std::atomic<bool> has_warned = false;
};

struct LayerFacts {
  double in_point = 0;  ///< In frames, like `start`.
  double out_point = 0;
  double start = 0;
  double stretch = 1;
  Vec2 size{100};
  const PropertyNode* parent = nullptr;
  const PropertyNode* source = nullptr;  ///< A precomp layer's composition.
};

struct PropertyNode {
  enum class Kind : std::uint8_t {
    composition,
    layer,
    group,
    split_position,  ///< Its siblings `xPosition`, `yPosition` and `zPosition` hold the values.
    layer_choice,    ///< An effect's parameter whose value is the index of a layer.
    property,
  };

  Kind kind = Kind::group;
  std::string name;
  script::Id name_id = 0;
  script::Id match_name_id = 0;
  script::Id attribute_id = 0;  ///< As in `transform.anchorPoint`.
  int index = 0;
  std::size_t number = 0;  ///< Among all nodes. It seeds random numbers.
  const PropertyNode* parent = nullptr;
  const PropertyNode* layer = nullptr;  ///< That it is, or is a part of.
  std::vector<const PropertyNode*> children;
  std::unique_ptr<LayerFacts> facts;   ///< Of a layer. A composition has its times and size here.
  const PropertyNode* user = nullptr;  ///< The first layer that shows this composition.

  std::variant<std::monostate, AnimatedVector, Animated<Bezier>, Animated<ColorRamp>,
               Animated<TextDocument>>
      keyframed;
  int dimensions = 1;  ///< Of an AnimatedVector. The fourth is `alpha`.
  float alpha = 1;
  std::optional<double> only_key;  ///< The time of a single keyframe, which `keyframed` drops.

  const Expression* expression = nullptr;
  Themed<const Expression*> themed_expressions;
  int result_index = -1;  ///< Among the properties that have an expression in any theme.

  /// Null if there is none.
  const PropertyNode* attribute(script::Id id) const {
    const auto found = std::ranges::find(children, id, &PropertyNode::attribute_id);
    return found == children.end() ? nullptr : *found;
  }
};

struct PropertyTree {
  std::deque<PropertyNode> nodes;
  std::vector<const PropertyNode*> compositions;  ///< The main one first.
  std::deque<Expression> expressions;
  int result_count = 0;
  /// The most copies, points, ridges, vertices or letters that an expression may ask for where the
  /// keyframes have fewer. It is chosen so that no frame can exceed the file's limits.
  float most_items = 4096;
  mutable std::atomic<bool> has_warned_of_budget = false;
};

/// What an expression gave. Only the member for the property's type counts.
struct ExpressionResult {
  std::vector<double> numbers;  ///< One for each of the property's dimensions, or more.
  Bezier bezier;
  std::string text;

  /// The numbers times `scale`, and `own` for those that it lacks. One number is all three.
  Vec3 vector(Vec3 own = Vec3(0), float scale = 1) const {
    for (int i = 0; i < 3; ++i) {
      const std::size_t from = numbers.size() == 1 ? 0 : i;
      if (from < numbers.size()) own[i] = static_cast<float>(numbers[from]) * scale;
    }
    return own;
  }
};

}  // namespace gnomon::lottie
