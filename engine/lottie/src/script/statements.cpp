#include <optional>

#include "script/interpreter.hpp"

namespace gnomon::lottie::script {

Interpreter::Flow Interpreter::execute(const Syntax& node, Environment& environment) {
  if (node.kind >= Syntax::Kind::block) {
    return deeper([&] { return execute_statement(node, environment); });
  }
  const Value value = evaluate(node, environment);
  if (node.kind != Syntax::Kind::empty) completion_ = value;
  return Flow::next;
}

Interpreter::Flow Interpreter::execute_statement(const Syntax& node, Environment& environment) {
  switch (node.kind) {
    case Syntax::Kind::block:
      for (const Syntax& statement : node.children) {
        if (const Flow flow = execute(statement, environment); flow != Flow::next) return flow;
      }
      return Flow::next;
    case Syntax::Kind::declare:
      spend(node.children.size());
      for (const Syntax& item : node.children) {
        if (item.kind == Syntax::Kind::assign) {
          evaluate(item, environment);
        } else if (node.id == "let"_id) {  // In a loop, it still has the last turn's value.
          write({item}, {}, environment);
        }
      }
      return Flow::next;
    case Syntax::Kind::branch:
      return execute(node.children[evaluate(node.children[0], environment).truthy() ? 1 : 2],
                     environment);
    case Syntax::Kind::loop: return execute_loop(node, environment);
    case Syntax::Kind::each: return execute_each(node, environment);
    case Syntax::Kind::choose: return execute_switch(node, environment);
    case Syntax::Kind::attempt: return execute_try(node, environment);
    default: return execute_jump(node, environment);
  }
}

Interpreter::Flow Interpreter::execute_jump(const Syntax& node, Environment& environment) {
  if (node.id == "break"_id) return Flow::left_loop;
  if (node.id == "continue"_id) return Flow::next_turn;
  const Value value = evaluate(node.children[0], environment);
  if (node.id == "throw"_id) throw Thrown{value};
  completion_ = value;
  return Flow::returned;
}

Interpreter::Flow Interpreter::execute_loop(const Syntax& node, Environment& environment) {
  const Syntax& test = node.children[1];
  execute(node.children[0], environment);
  for (bool skips_test = node.id == "do"_id;
       skips_test || test.kind == Syntax::Kind::empty || evaluate(test, environment).truthy();
       skips_test = false) {
    const Flow flow = execute(node.children[3], environment);
    if (flow == Flow::returned) return flow;
    if (flow == Flow::left_loop) break;
    evaluate(node.children[2], environment);
  }
  return Flow::next;
}

Interpreter::Flow Interpreter::execute_each(const Syntax& node, Environment& environment) {
  const Value collection = unwrap(evaluate(node.children[1], environment));
  const bool is_object = collection.is(Value::Kind::object);
  const bool has_keys = node.id == "in"_id;
  std::size_t items = is_object ? collection.object->items.size() : 0;
  if (collection.is(Value::Kind::string)) items = collection.size;
  const std::size_t fields = is_object && has_keys ? collection.object->fields.size() : 0;
  for (std::size_t i = 0; i < items + fields; ++i) {
    const auto index = static_cast<double>(i);
    Value item =
        i < items ? get_index(collection, index) : Value(collection.object->fields[i - items].name);
    if (!is_object && item.is_nothing()) break;  // A string has fewer characters than bytes.
    if (has_keys && i < items) item = Value(to_string(index));
    write(refer(node.children[0], environment), item, environment);
    const Flow flow = execute(node.children[2], environment);
    if (flow == Flow::returned) return flow;
    if (flow == Flow::left_loop) break;
  }
  return Flow::next;
}

Interpreter::Flow Interpreter::execute_switch(const Syntax& node, Environment& environment) {
  const Value value = evaluate(node.children[0], environment);
  std::size_t start = node.children.size();
  for (std::size_t i = 1; i < node.children.size(); i += 2) {
    const Value label = evaluate(node.children[i], environment);
    if (node.children[i].kind == Syntax::Kind::empty) {
      start = i;
    } else if (strictly_equal(value, label)) {
      start = i;
      break;
    }
  }
  for (std::size_t i = start + 1; i < node.children.size(); i += 2) {
    const Flow flow = execute(node.children[i], environment);
    if (flow != Flow::next) return flow == Flow::left_loop ? Flow::next : flow;
  }
  return Flow::next;
}

/// Running out of steps cannot be caught.
Interpreter::Flow Interpreter::execute_try(const Syntax& node, Environment& environment) {
  Flow flow = Flow::next;
  std::optional<Value> error;
  const auto guarded = [&](const Syntax& block) {
    const int depth = depth_;
    error.reset();
    try {
      flow = execute(block, environment);
    } catch (const Thrown& thrown) {
      error = thrown.value;
      charge_unwinding(depth);
    }
  };
  guarded(node.children[0]);
  if (error && node.children[2].kind != Syntax::Kind::empty) {
    if (node.children[1].kind != Syntax::Kind::empty) {
      write(refer(node.children[1], environment), *error, environment);
    }
    guarded(node.children[2]);
  }
  const Value completion = completion_;
  if (const Flow last = execute(node.children[3], environment); last != Flow::next) return last;
  completion_ = completion;
  if (error) throw Thrown{*error};
  return flow;
}

}  // namespace gnomon::lottie::script
