// Values: from the property tree into a script, and its result back out.
#include "expressions/scope.hpp"

#include "gnomon/vector/internal/hash.hpp"

#include "geometry/outlines.hpp"

namespace gnomon::lottie {
namespace {

enum class HostType : std::uint32_t { node, path };

Value host_value(HostType type, const void* object) {
  Value value(Value::Kind::host);
  value.size = static_cast<std::uint32_t>(type);
  value.host = object;
  return value;
}

const void* host_object(HostType type, Value value) {
  const bool is_one = value.is(Value::Kind::host) && value.size == static_cast<std::uint32_t>(type);
  return is_one ? value.host : nullptr;
}

template <class Number>
Value array_of(script::Interpreter& vm, const std::vector<Number>& numbers) {
  script::Object* const array = vm.make_array(numbers.size());
  std::ranges::transform(numbers, array->items.begin(), [](double number) { return number; });
  return array;
}

}  // namespace

Scope::Scope(Evaluator& evaluator, const PropertyNode& property, double time,
             Evaluator::TextUnitIndex unit, ExpressionResult& result)
    : evaluator_(evaluator),
      vm_(evaluator.vm_),
      property_(property),
      time_(time),
      unit_(unit),
      result_(result) {}

Value Scope::wrap(const PropertyNode* node) {
  return node != nullptr ? host_value(HostType::node, node) : Value(Value::Kind::null);
}

Value Scope::wrap(std::span<const Vertex> vertices, bool closed) {
  PathValue& path =
      vm_.make_span<PathValue>(1)[0] = {vm_.make_span<Vertex>(vertices.size()), closed};
  std::ranges::copy(vertices, path.vertices.begin());
  return host_value(HostType::path, &path);
}

const PropertyNode* Scope::node_in(Value value) {
  return static_cast<const PropertyNode*>(host_object(HostType::node, value));
}

const PathValue* Scope::path_in(Value value) {
  return static_cast<const PathValue*>(host_object(HostType::path, value));
}

const PropertyNode& Scope::property_for(const Call& call) const {
  const PropertyNode* const node = node_in(call.self);
  return node != nullptr && node->kind >= PropertyNode::Kind::split_position ? *node : property_;
}

const PropertyNode& Scope::layer_for(const Call& call) const {
  const PropertyNode* const node = node_in(call.self);
  return node != nullptr && node->layer != nullptr ? *node->layer : *property_.layer;
}

double Scope::now(const PropertyNode& node) {
  evaluator_.varies_ = true;
  const PropertyNode& composition = node.layer != nullptr ? *node.layer->parent : node;
  return &composition == property_.layer->parent ? time_ : evaluator_.time_in(composition);
}

int Scope::theme() {
  evaluator_.varies_ = evaluator_.varies_ || !evaluator_.composition_.themes.empty();
  return dominant_theme(evaluator_.themes_);
}

template <class Read>
Value Scope::split_position(const PropertyNode& position, const Read& read) {
  const auto axis = [&](Id name) {
    const PropertyNode* const node = position.parent->attribute(name);
    return node != nullptr ? vm_.to_number(read(*node)) : 0;
  };
  return vm_.make_array({axis("xPosition"_id), axis("yPosition"_id), axis("zPosition"_id)});
}

Value Scope::vector_value(const PropertyNode& property, Vec3 vector) {
  if (property.dimensions == 1) return vector.x;
  script::Object* const array = vm_.make_array(property.dimensions);
  for (int i = 0; i < property.dimensions; ++i)
    array->items[i] = i < 3 ? vector[i] : property.alpha;
  return array;
}

Value Scope::keyframed(const PropertyNode& property, double time) {
  if (property.kind == PropertyNode::Kind::split_position) {
    return split_position(property,
                          [&](const PropertyNode& axis) { return keyframed(axis, time); });
  }
  vm_.spend(10);
  const auto themed = [&](const auto& animated) -> auto& {
    return animated.binding ? animated.in_theme(theme()) : animated;
  };
  return std::visit(
      Overloaded{[](std::monostate) { return Value(); },
                 [&](const AnimatedVector& vector) {
                   themed(vector);
                   return vector_value(property, value_at(vector, time, evaluator_.themes_));
                 },
                 [&](const Animated<Bezier>& path) {
                   const Bezier& bezier = value_at(themed(path), time, evaluator_.bezier_);
                   return wrap(bezier.vertices, bezier.closed);
                 },
                 [&](const Animated<ColorRamp>& ramp) {
                   return array_of(vm_, value_at(themed(ramp), time, evaluator_.ramp_).numbers);
                 },
                 [&](const Animated<TextDocument>& text) {
                   return Value(themed(text).held_at(time).source);
                 }},
      property.keyframed);
}

Value Scope::keyframed(const PropertyNode& property) {
  const bool is_static = std::visit(
      Overloaded{[](std::monostate) { return false; }, [](const auto& a) { return a.is_static(); }},
      property.keyframed);
  return keyframed(property, is_static ? 0 : now(property));
}

Value Scope::current(const PropertyNode& property) {
  if (property.kind == PropertyNode::Kind::split_position) {
    return split_position(property, [&](const PropertyNode& axis) { return current(axis); });
  }
  if (property.result_index < 0) return keyframed(property);
  // Whether the result varies is up to the other expression, not to the time that it is given.
  const bool varies = evaluator_.varies_;
  const double time = now(property);
  evaluator_.varies_ = varies;
  const ExpressionResult* const result =
      vm_.deeper([&] { return evaluator_.run(property, time, {}); });
  if (result == nullptr) return keyframed(property);
  if (std::holds_alternative<Animated<Bezier>>(property.keyframed)) {
    return wrap(result->bezier.vertices, result->bezier.closed);
  }
  if (std::holds_alternative<Animated<TextDocument>>(property.keyframed)) {
    return vm_.make_string(result->text);
  }
  return result->numbers.size() == 1 ? Value(result->numbers[0]) : array_of(vm_, result->numbers);
}

Value Scope::unwrap(Value object) {
  const PropertyNode* const node = node_in(object);
  const bool has_value = node != nullptr && node->kind >= PropertyNode::Kind::split_position;
  return has_value ? current(*node) : object;
}

double Scope::seeded(std::uint64_t index) const {
  detail::Hash hash;
  hash.add(property_.number).add(std::bit_cast<std::uint64_t>(seed_.value_or(0))).add(index);
  return static_cast<double>(hash.add(0).value() >> 11U) * 0x1p-53;
}

void Scope::seed_random(double seed) {
  seed_ = seed;
  random_count_ = 0;
}

/// As in lottie-web, the numbers change with the time unless `seedRandom` was called.
double Scope::random() {
  detail::Hash index;
  index.add(++random_count_).add(std::bit_cast<std::uint64_t>(seed_ ? 0 : now()));
  return seeded(index.add(unit_.index).value());
}

const detail::PathMeasure& Scope::measure(const PathValue& path) {
  vm_.spend(100 * path.vertices.size());
  evaluator_.bezier_.vertices.assign(path.vertices.begin(), path.vertices.end());
  evaluator_.bezier_.closed = path.closed;
  evaluator_.path_.clear();
  add_bezier(evaluator_.bezier_, evaluator_.path_);
  float extent = 1;
  for (const Vec2 point : evaluator_.path_.points()) {
    extent = std::max(extent, detail::length(point - path.vertices[0].point));
  }
  evaluator_.measure_.measure(evaluator_.path_, extent * 1e-4F);
  return evaluator_.measure_;
}

/// Components that the result lacks keep their keyframed values.
void Scope::receive_numbers(Value value) {
  const Value own = keyframed(property_, time_);
  const auto items = [](const Value& v) {
    return v.is_array() ? std::span<const Value>(v.object->items) : std::span(&v, 1);
  };
  if (value.is_nothing()) vm_.fail("it gives no value");
  if (own.is_array() && !value.is_array()) vm_.fail("it gives no array");
  // The numbers are gathered first, since reading a link may run this property's expression.
  const std::span<double> numbers = vm_.make_span<double>(std::max<int>(items(own).size(), 1));
  for (std::size_t i = 0; i < items(own).size(); ++i) {
    const double number = i < items(value).size() ? vm_.to_number(items(value)[i]) : NAN;
    const bool is_usable = std::abs(number) < 1e30;
    if (!is_usable && i < std::min<std::size_t>(items(value).size(), 2)) {
      vm_.fail("it gives no finite number");
    }
    numbers[i] = is_usable ? number : items(own)[i].number;
    if (!is_usable) keyframed(property_);  // Notes whether that varies.
  }
  result_.numbers.assign(numbers.begin(), numbers.end());
}

void Scope::receive(Value value) {
  value = unwrap(value);
  const auto require_at_most = [&](std::size_t count, std::size_t keyframed_count) {
    if (count > keyframed_count && static_cast<float>(count) > tree().most_items) {
      vm_.fail("its result is too long");
    }
  };
  if (const auto* own = std::get_if<Animated<Bezier>>(&property_.keyframed)) {
    const PathValue* const path = path_in(value);
    if (path == nullptr) vm_.fail("it gives no path");
    vm_.spend(own->keyframes.size() / 8);
    require_at_most(path->vertices.size(), most_vertices(*own));
    result_.bezier.vertices.assign(path->vertices.begin(), path->vertices.end());
    result_.bezier.closed = path->closed;
  } else if (const auto* text = std::get_if<Animated<TextDocument>>(&property_.keyframed)) {
    if (value.is_nothing()) vm_.fail("it gives no text");
    const std::string_view words = vm_.to_string(value);
    require_at_most(words.size(), text->held_at(time_).source.size());
    vm_.spend(50 * words.size());  // For shaping it.
    result_.text = words;
  } else {
    receive_numbers(value);
  }
}

}  // namespace gnomon::lottie
