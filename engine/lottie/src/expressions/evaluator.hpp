#pragma once

#include "model/model.hpp"
#include "script/interpreter.hpp"

namespace gnomon::lottie {

/// Runs one player's expressions. Within a frame, each runs once for each time that it is asked
/// for. Nothing carries over to the next frame but memory.
class Evaluator {
 public:
  /// What a text selector's expression is asked about.
  struct TextUnitIndex {
    int index = 0;  ///< From 1.
    int total = 0;
  };
  /// What an expression gives at all times and in all themes, if that is known.
  struct Folded {
    const ExpressionResult* result = nullptr;
    std::string failure;  ///< It always fails, and this is why.
  };

  /// The composition must have a property tree.
  explicit Evaluator(const Composition& composition);

  /// `themes` must last for the frame.
  void begin_frame(double time, ThemeMix themes);
  /// `time` is a frame of the property's composition. Gives null, after a warning if the expression
  /// failed, where the keyframed value is to be used. The result lasts until the next call.
  const ExpressionResult* evaluate(const PropertyNode& property, double time,
                                   TextUnitIndex unit = {0, 0});
  /// Whether the file's limits allow for `count` items, where the keyframes have up to `keyframed`.
  /// If not, it warns.
  bool allows(const PropertyNode& property, float count, float keyframed) const;

  /// For loading, in place of the calls above. It warns of nothing.
  Folded fold(const PropertyNode& property);

  /// Words for a warning, with the property's name.
  static std::string describe_failure(const PropertyNode& property, std::string_view cause);

 private:
  friend class Scope;

  struct Entry {
    std::uint64_t frame = 0;  ///< In which it was made.
    double time = 0;
    bool is_running = false;
    bool varies = false;  ///< It may be different at another time or in another theme.
    std::string failure;
    ExpressionResult result;
  };

  const Expression* expression_of(const PropertyNode& property) const;
  const ExpressionResult* run(const PropertyNode& property, double time, TextUnitIndex unit);
  void report(const PropertyNode& property, std::string_view cause) const;
  double time_in(const PropertyNode& composition);

  const Composition& composition_;
  const PropertyTree& tree_;
  script::Interpreter vm_;
  std::vector<Entry> entries_;  ///< By `PropertyNode::result_index`.
  std::uint64_t frame_ = 1;
  double main_time_ = 0;
  ThemeMix themes_;
  const PropertyNode* drawn_composition_ = nullptr;  ///< Of the property that is being drawn.
  double drawn_time_ = 0;
  const PropertyNode* innermost_ = nullptr;  ///< The property whose expression is running.
  bool varies_ = false;                      ///< That expression has read what can change.
  bool is_folding_ = false;
  int folding_budgets_ = 8;  ///< So that loading takes no longer than this many frames.

  // Scratch for Scope.
  Bezier bezier_;
  ColorRamp ramp_;
  Path path_;
  detail::PathMeasure measure_;
};

}  // namespace gnomon::lottie
