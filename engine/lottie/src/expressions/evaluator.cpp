#include "expressions/evaluator.hpp"

#include <fmt/format.h>

#include "gnomon/core/log.hpp"

#include "expressions/scope.hpp"
#include "model/quote.hpp"

namespace gnomon::lottie {

Evaluator::Evaluator(const Composition& composition)
    : composition_(composition), tree_(*composition.properties) {}

void Evaluator::begin_frame(double time, ThemeMix themes) {
  ++frame_;
  main_time_ = time;
  themes_ = themes;
  vm_.set_budget(composition_.limits.expression_steps);
}

std::string Evaluator::describe_failure(const PropertyNode& property, std::string_view cause) {
  const std::string printable = in_quotes(cause);
  return fmt::format("the expression for {} in layer {}: {} (the keyframed value is used)",
                     in_quotes(property.name), in_quotes(property.layer->name),
                     printable.substr(1, printable.size() - 2));
}

void Evaluator::report(const PropertyNode& property, std::string_view cause) const {
  if (is_folding_) return;
  if (vm_.is_exhausted()) {
    if (tree_.has_warned_of_budget.exchange(true)) return;
    return warn(fmt::format(
        "{}: the expressions of one frame take over {} steps (the limit expression_steps); the "
        "rest give their keyframed values",
        composition_.name, composition_.limits.expression_steps));
  }
  const Expression* const expression = expression_of(property);
  if (expression == nullptr || expression->has_warned.exchange(true)) return;
  warn(fmt::format("{}: {}", composition_.name, describe_failure(property, cause)));
}

const Expression* Evaluator::expression_of(const PropertyNode& property) const {
  return in_theme(property.themed_expressions, dominant_theme(themes_), property.expression);
}

const ExpressionResult* Evaluator::evaluate(const PropertyNode& property, double time,
                                            TextUnitIndex unit) {
  entries_.resize(tree_.result_count);
  drawn_composition_ = property.layer->parent;
  drawn_time_ = time;
  return run(property, time, unit);
}

bool Evaluator::allows(const PropertyNode& property, float count, float keyframed) const {
  const float most = std::max(keyframed, tree_.most_items);
  if (count > most) report(property, fmt::format("it asks for over {} items", most));
  return count <= most;
}

Evaluator::Folded Evaluator::fold(const PropertyNode& property) {
  if (!is_folding_ || (vm_.is_exhausted() && --folding_budgets_ > 0)) {
    vm_.set_budget(composition_.limits.expression_steps);
  }
  is_folding_ = true;
  varies_ = false;
  const ExpressionResult* const result = evaluate(property, composition_.in_point);
  if (varies_ || vm_.is_exhausted()) return {};
  return {result, entries_[property.result_index].failure};
}

const ExpressionResult* Evaluator::run(const PropertyNode& property, double time,
                                       TextUnitIndex unit) {
  varies_ = varies_ || !property.themed_expressions.empty();
  const Expression* const expression = expression_of(property);
  if (expression == nullptr) return nullptr;
  Entry& entry = entries_[property.result_index];
  if (entry.is_running) {
    // An expression that reads its own property means the keyframed value.
    if (&property == innermost_) return nullptr;
    varies_ = true;
    report(property, "its links go in a circle");
    return nullptr;
  }
  if (entry.frame != frame_ || entry.time != time || unit.total > 0) {
    if (vm_.is_exhausted()) {
      report(property, {});
      return nullptr;
    }
    const PropertyNode* const outer = std::exchange(innermost_, &property);
    const bool outer_varies = std::exchange(varies_, false);
    entry.is_running = true;
    Scope scope(*this, property, time, unit, entry.result);
    entry.failure =
        expression->error.empty() ? vm_.run(expression->program, scope, scope) : expression->error;
    entry.is_running = false;
    entry.frame = frame_;
    entry.time = time;
    // A failure within a link may come of the links' depth, and one at the end of the budget of
    // what ran before.
    entry.varies = varies_ || (!entry.failure.empty() && (outer != nullptr || vm_.is_exhausted()));
    varies_ = outer_varies;
    innermost_ = outer;
    if (!entry.failure.empty()) report(property, entry.failure);
  }
  varies_ = varies_ || entry.varies || (!entry.failure.empty() && innermost_ != nullptr);
  return entry.failure.empty() ? &entry.result : nullptr;
}

/// As in lottie-web, another composition is at the time that its first layer shows.
double Evaluator::time_in(const PropertyNode& composition) {
  if (&composition == drawn_composition_) return drawn_time_;
  const PropertyNode* const user = composition.user;
  if (user == nullptr) return main_time_;
  return vm_.deeper([&] {
    const double outer = time_in(*user->parent);
    if (const PropertyNode* remap = user->attribute(script::id_of("timeRemap"))) {
      return value_at(std::get<AnimatedVector>(remap->keyframed), outer).x *
             composition_.frame_rate;
    }
    return (outer - user->facts->start) / user->facts->stretch;
  });
}

}  // namespace gnomon::lottie
