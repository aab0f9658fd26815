#include "gnomon/core/internal/left_out.hpp"

#include "expressions/evaluator.hpp"

namespace gnomon::lottie {

Evaluator::Evaluator(const Composition& composition)
    : composition_(composition), tree_(*composition.properties) {
  detail::throw_left_out("Lottie's expressions", "GNOMON_WITH_EXPRESSIONS",
                         composition.name + ": ");
}

// The parser makes an Evaluator when it meets the first expression, so it never gets to these.
void Evaluator::begin_frame(double /*time*/, ThemeMix /*themes*/) {}
const ExpressionResult* Evaluator::evaluate(const PropertyNode& /*property*/, double /*time*/,
                                            TextUnitIndex /*unit*/) {
  return nullptr;
}
bool Evaluator::allows(const PropertyNode& /*property*/, float /*count*/,
                       float /*keyframed*/) const {
  return false;
}
Evaluator::Folded Evaluator::fold(const PropertyNode& /*property*/) { return {}; }
std::string Evaluator::describe_failure(const PropertyNode& /*property*/,
                                        std::string_view /*cause*/) {
  return {};
}

namespace script {

Interpreter::Interpreter() = default;
void* Interpreter::do_allocate(std::size_t /*bytes*/, std::size_t /*alignment*/) { return nullptr; }
Program compile(std::string_view /*source*/, std::span<const Syntax> /*outer*/) { return {}; }

}  // namespace script

}  // namespace gnomon::lottie
