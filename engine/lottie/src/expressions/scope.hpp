#pragma once

#include "expressions/evaluator.hpp"

namespace gnomon::lottie {

using script::Builtin;
using script::Call;
using script::Id;
using script::Value;
using script::operator""_id;  // NOLINT(misc-unused-using-decls)

/// A path as a value of a script.
struct PathValue {
  std::span<Vertex> vertices;
  bool closed = false;
};

/// After Effects' objects and functions, for one run of one property's expression. Times are frames
/// here, and seconds in scripts.
class Scope final : public script::Host, public script::Interpreter::Receiver {
 public:
  Scope(Evaluator& evaluator, const PropertyNode& property, double time,
        Evaluator::TextUnitIndex unit, ExpressionResult& result);

  static Scope& of(const Call& call) { return static_cast<Scope&>(call.vm.host()); }

  Value global(Id name) override;
  Value member(Value object, Id name) override;
  Value call(Value object, const Call& call) override;
  Value unwrap(Value object) override;
  double random() override;
  void receive(Value value) override;

  /// Null for a null node.
  static Value wrap(const PropertyNode* node);
  Value wrap(std::span<const Vertex> vertices, bool closed);
  /// Each is null if the value is something else.
  static const PropertyNode* node_in(Value value);
  static const PathValue* path_in(Value value);

  /// What a function is called on: as in `layer.toComp(p)`, or else the expression's own.
  const PropertyNode& property_for(const Call& call) const;
  const PropertyNode& layer_for(const Call& call) const;

  /// The present frame of the node's composition.
  double now(const PropertyNode& node);
  double now() { return now(property_); }
  void set_time(double time) { time_ = time; }
  double frame_rate() const { return evaluator_.composition_.frame_rate; }
  const PropertyTree& tree() const { return evaluator_.tree_; }
  int theme();

  /// The value before any expression.
  Value keyframed(const PropertyNode& property, double time);
  Value keyframed(const PropertyNode& property);
  /// The present value, after the property's expression.
  Value current(const PropertyNode& property);

  /// Numbers from 0 up to 1 that depend on the property, the seed and `index` alone.
  double seeded(std::uint64_t index) const;
  void seed_random(double seed);

  /// Lasts until the next call.
  const detail::PathMeasure& measure(const PathValue& path);

 private:
  template <class Read>
  Value split_position(const PropertyNode& position, const Read& read);
  Value vector_value(const PropertyNode& property, Vec3 vector);
  const PropertyNode* find_child(const PropertyNode& parent, Value key);
  Value composition_member(const PropertyNode& composition, Id name);
  Value layer_member(const PropertyNode& layer, Id name);
  Value property_member(const PropertyNode& property, Id name);
  Value node_member(const PropertyNode& node, Id name);
  void receive_numbers(Value value);

  Evaluator& evaluator_;
  script::Interpreter& vm_;
  const PropertyNode& property_;
  double time_;
  Evaluator::TextUnitIndex unit_;
  ExpressionResult& result_;
  std::optional<double> seed_;
  std::uint64_t random_count_ = 0;
};

// Each gives an unset value for an unknown name.
/// Vector arithmetic, interpolation, colours and random numbers.
Value math_function(Id name);
/// Keyframes, loops and all else that reads a property at other times.
Value timeline_function(Id name);
/// Layers' spaces, and paths.
Value geometry_function(Id name);

std::size_t count_keys(Scope& scope, const PropertyNode& property);
/// In units a second.
Value velocity_at(Scope& scope, script::Interpreter& vm, const PropertyNode& property, double time);
double vector_length(script::Interpreter& vm, Value vector);
/// Smooth noise from −1 to 1 along one of the scope's independent `channel`s.
double smooth_noise(const Scope& scope, std::uint64_t channel, double place);

}  // namespace gnomon::lottie
