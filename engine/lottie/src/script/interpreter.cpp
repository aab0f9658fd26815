#include "script/interpreter.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

namespace gnomon::lottie::script {
namespace {

Value& variable_of(const Syntax& variable, Environment& innermost) {
  Environment* environment = &innermost;
  for (int hop = 0; hop < variable.hops; ++hop) environment = environment->outer;
  return environment->variables[variable.slot];
}

std::string_view type_name(Value value) {
  constexpr std::string_view names[] = {"undefined", "undefined", "object",   "boolean",  "number",
                                        "string",    "object",    "function", "function", "object"};
  return names[static_cast<int>(value.kind)];
}

}  // namespace

// Real expressions fit in the buffer, so a frame allocates nothing.
Interpreter::Interpreter() : buffer_(64U << 10U), arena_(buffer_.data(), buffer_.size()) {}

void Interpreter::set_budget(std::uint64_t total) {
  reserve_ = static_cast<std::int64_t>(std::min<std::uint64_t>(total, INT32_MAX));
  allowance_ = reserve_ / 8;
}

void Interpreter::stop(const char* cause) { throw Stopped{cause}; }
void Interpreter::fail(std::string_view message) {
  Object* const error = make_object();
  set(error, "message", make_string(message));
  throw Thrown{error};
}

void* Interpreter::do_allocate(std::size_t bytes, std::size_t alignment) {
  const auto steps = static_cast<std::int64_t>(bytes / 16 + 1);
  if (steps > steps_) stop(bytes > 4096 ? "it takes too much memory" : "it takes too many steps");
  steps_ -= steps;
  return arena_.allocate(bytes, alignment);
}

/// A C++ exception takes about as long as 200 steps for each level that it leaves.
void Interpreter::charge_unwinding(int depth) {
  steps_ -= 200 * (2 + std::exchange(depth_, depth) - depth);
}

Value Interpreter::run_program(const Program& program, Environment* outer) {
  Environment& environment = make_environment(outer, {}, program.variables);
  std::ranges::fill(environment.variables.subspan(program.first_global), Value(Value::Kind::unset));
  const Flow flow = execute(program.body, environment);
  const bool has_slot = program.result_slot >= 0 && flow != Flow::returned;
  const Value result = has_slot ? environment.variables[program.result_slot] : completion_;
  return result.is(Value::Kind::unset) ? Value() : result;
}

std::string Interpreter::run(const Program& program, Host& host, Receiver& receiver) {
  // While this run lasts, it may use what the one around it has left.
  Host* const outer_host = std::exchange(host_, &host);
  const Value outer_completion = std::exchange(completion_, {});
  const std::int64_t outer_steps = steps_;
  const int depth = depth_;
  reserve_ += outer_steps;
  steps_ = std::min(allowance_, reserve_);
  reserve_ -= steps_;

  std::string failure;
  try {
    depth_ += 4;  // For the host's own calls between one run and the next.
    receiver.receive(run_program(program, nullptr));
    depth_ = depth;
  } catch (const Stopped& stopped) {
    failure = stopped.cause;
  } catch (const Error& error) {
    failure = error.what();
  } catch (const Thrown& thrown) {
    Value message = thrown.value;
    if (message.is(Value::Kind::object) && !message.object->fields.empty()) {
      message = message.object->fields.front().value;
    }
    const bool has_text = message.is(Value::Kind::string) && message.size > 0;
    failure = has_text ? message.text().substr(0, 200) : "it throws an error";
  }
  if (!failure.empty()) charge_unwinding(depth);

  reserve_ += steps_;
  steps_ = std::clamp<std::int64_t>(reserve_, 0, std::max<std::int64_t>(outer_steps, 0));
  reserve_ -= steps_;
  completion_ = outer_completion;
  host_ = outer_host;
  if (host_ == nullptr) {
    arena_.release();
    evaluated_.clear();
  }
  return failure;
}

Environment& Interpreter::make_environment(Environment* outer, Value self, int variables) {
  return make_span<Environment>(1)[0] = {outer, self, make_span<Value>(variables)};
}

Value Interpreter::look_up(const Syntax& variable, Environment& environment) {
  Value& own = variable_of(variable, environment);
  if (!own.is(Value::Kind::unset)) return own;
  spend(4);
  Value found = host_->global(variable.id);
  if (found.is(Value::Kind::unset)) found = standard_global(variable.id);
  // `time` can change during a run. Arrays must keep what the script writes into them.
  if (!found.is(Value::Kind::number)) own = found;
  return found;
}

Value Interpreter::evaluate(const Syntax& node, Environment& environment) {
  spend(1);
  if (node.kind == Syntax::Kind::number) return node.number;
  if (node.kind == Syntax::Kind::string) return Value(node.text);
  if (node.kind != Syntax::Kind::variable) {
    return deeper([&] { return evaluate_compound(node, environment); });
  }
  const Value value = look_up(node, environment);
  if (value.is(Value::Kind::unset)) fail(node.text.substr(0, 100) + " is not defined");
  return value;
}

Value Interpreter::evaluate_compound(const Syntax& node, Environment& environment) {
  const auto child = [&](std::size_t i) { return evaluate(node.children[i], environment); };
  switch (node.kind) {
    case Syntax::Kind::keyword:
      if (node.id == "this"_id) return environment.self;
      return node.id == "null"_id ? Value(Value::Kind::null) : Value::boolean(node.id == "true"_id);
    case Syntax::Kind::array: return evaluate_items(node.children, environment);
    case Syntax::Kind::object: return evaluate_object(node, environment);
    case Syntax::Kind::function: {
      Value function(Value::Kind::closure);
      function.closure = &(make_span<Closure>(1)[0] = {&node, &environment});
      return function;
    }
    case Syntax::Kind::member:
    case Syntax::Kind::index: return read(refer(node, environment), environment);
    case Syntax::Kind::call:
    case Syntax::Kind::construct: return evaluate_call(node, environment);
    case Syntax::Kind::eval: return evaluate_eval(node, environment);
    case Syntax::Kind::unary: return evaluate_unary(node, environment);
    case Syntax::Kind::prefix:
    case Syntax::Kind::postfix:
    case Syntax::Kind::assign: return evaluate_assignment(node, environment);
    case Syntax::Kind::binary: {
      const Value left = child(0);
      return binary(node.id, left, child(1));
    }
    case Syntax::Kind::logical: {
      const Value left = child(0);
      const bool decides =
          node.id == "??"_id ? !left.is_nothing() : left.truthy() == (node.id == "||"_id);
      return decides ? left : child(1);
    }
    case Syntax::Kind::conditional: return child(child(0).truthy() ? 1 : 2);
    case Syntax::Kind::sequence: {
      Value last;
      for (const Syntax& operand : node.children) last = evaluate(operand, environment);
      return last;
    }
    default: return {};
  }
}

Value Interpreter::evaluate_unary(const Syntax& node, Environment& environment) {
  const Syntax& operand = node.children[0];
  if (node.id == "typeof"_id) {
    return Value(type_name(operand.kind == Syntax::Kind::variable
                               ? look_up(operand, environment)
                               : evaluate(operand, environment)));
  }
  const Value value = evaluate(operand, environment);
  switch (node.id) {
    case "-"_id: return binary("*"_id, value, -1.0);
    case "+"_id: return to_number(value);
    case "~"_id: return binary("^"_id, value, -1.0);
    case "!"_id: return Value::boolean(!value.truthy());
    default: return {};
  }
}

Interpreter::Reference Interpreter::refer(const Syntax& target, Environment& environment) {
  Reference reference{target};
  if (target.kind == Syntax::Kind::member || target.kind == Syntax::Kind::index) {
    reference.object = evaluate(target.children[0], environment);
  }
  if (target.kind == Syntax::Kind::index) reference.key = evaluate(target.children[1], environment);
  return reference;
}

Value Interpreter::read(const Reference& reference, Environment& environment) {
  const Syntax& syntax = reference.syntax;
  if (syntax.kind == Syntax::Kind::index) return get_index(reference.object, reference.key);
  if (syntax.kind != Syntax::Kind::member) return evaluate(syntax, environment);
  if (reference.object.is_nothing()) {
    fail(fmt::format("cannot read {:.100} of {}", syntax.text, to_string(reference.object)));
  }
  return get(reference.object, syntax.id);
}

void Interpreter::write(const Reference& reference, Value value, Environment& environment) {
  const Syntax& target = reference.syntax;
  switch (target.kind) {
    case Syntax::Kind::variable: variable_of(target, environment) = value; return;
    case Syntax::Kind::member: return set(reference.object, target.text, value);
    case Syntax::Kind::index: return set_index(reference.object, reference.key, value);
    case Syntax::Kind::declare:
      return write(refer(target.children[0], environment), value, environment);
    case Syntax::Kind::assign:  // A parameter or an item of a pattern, with a default.
      if (value.is(Value::Kind::undefined)) value = evaluate(target.children[1], environment);
      return write(refer(target.children[0], environment), value, environment);
    case Syntax::Kind::array:
      for (std::size_t i = 0; i < target.children.size(); ++i) {
        deeper([&] {
          write(refer(target.children[i], environment), get_index(value, static_cast<double>(i)),
                environment);
          return true;
        });
      }
      return;
    default: fail("this cannot be assigned to");
  }
}

Value Interpreter::evaluate_assignment(const Syntax& node, Environment& environment) {
  const Reference target = refer(node.children[0], environment);
  if (node.kind != Syntax::Kind::assign) {
    const double before = to_number(read(target, environment));
    write(target, before + node.number, environment);
    return node.kind == Syntax::Kind::prefix ? before + node.number : before;
  }
  const Value before = node.id != 0 ? read(target, environment) : Value();
  Value value = evaluate(node.children[1], environment);
  if (node.id != 0) value = binary(node.id, before, value);
  write(target, value, environment);
  return value;
}

Value Interpreter::evaluate_object(const Syntax& node, Environment& environment) {
  Object* const object = make_object();
  for (std::size_t i = 0; i < node.children.size(); i += 2) {
    const Value key = evaluate(node.children[i], environment);
    set_index(object, key, evaluate(node.children[i + 1], environment));
  }
  return object;
}

Value Interpreter::evaluate_eval(const Syntax& node, Environment& environment) {
  const Value source = unwrap(evaluate(node.children[0], environment));
  if (!source.is(Value::Kind::string)) return source;
  spend(400 + 10 * std::size_t{source.size});  // For the time and the memory of compiling it.
  try {
    evaluated_.push_front(compile(source.text(), std::span(node.children).subspan(1)));
  } catch (const Error& error) {
    fail(fmt::format("in eval, {}", error.what()));
  }
  spend(8 * evaluated_.front().tokens);
  return run_program(evaluated_.front(), &environment);
}

Object* Interpreter::evaluate_items(std::span<const Syntax> items, Environment& environment) {
  Object* const array = make_array();
  array->items.reserve(items.size());
  for (const Syntax& item : items) {
    if (item.kind != Syntax::Kind::spread) {
      const Value value = evaluate(item, environment);
      array->items.push_back(value);
      continue;
    }
    const Value source = unwrap(evaluate(item.children[0], environment));
    if (!source.is_array()) fail("only an array can be spread");
    array->items.insert(array->items.end(), source.object->items.begin(),
                        source.object->items.end());
  }
  return array;
}

Value Interpreter::evaluate_call(const Syntax& node, Environment& environment) {
  const Reference callee = refer(node.children[0], environment);
  const Value function = read(callee, environment);
  if (function.kind < Value::Kind::closure) {
    const std::string& name = callee.syntax.text;
    fail(name.empty() ? "what is called does not exist"
                      : name.substr(0, 100) + " is not a function");
  }
  const std::span<const Syntax> items = std::span(node.children).subspan(1);
  std::span<Value> arguments;
  if (std::ranges::count(items, Syntax::Kind::spread, &Syntax::kind) > 0) {
    arguments = evaluate_items(items, environment)->items;
  } else {
    arguments = make_span<Value>(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) arguments[i] = evaluate(items[i], environment);
  }
  if (node.kind == Syntax::Kind::call) return call(function, callee.object, arguments);
  const Value made = make_object();
  const Value returned = call(function, made, arguments);
  return function.is(Value::Kind::closure) && !returned.is(Value::Kind::object) ? made : returned;
}

Value Interpreter::call_closure(const Closure& closure, Value self,
                                std::span<const Value> arguments) {
  const Syntax& function = *closure.function;
  Environment& environment =
      make_environment(closure.environment,
                       function.id == "=>"_id ? closure.environment->self : self, function.slot);
  spend(function.children.size());
  for (std::size_t i = 0; i + 1 < function.children.size(); ++i) {
    write(refer(function.children[i], environment), i < arguments.size() ? arguments[i] : Value(),
          environment);
  }
  const Value outer_completion = completion_;
  const Flow flow = execute(function.children.back(), environment);
  const Value result = std::exchange(completion_, outer_completion);
  return flow == Flow::returned ? result : Value();
}

Value Interpreter::call(Value function, Value self, std::span<const Value> arguments) {
  return deeper([&] {
    spend(2 + arguments.size());
    switch (function.kind) {
      case Value::Kind::closure: return call_closure(*function.closure, self, arguments);
      case Value::Kind::native: return function.native({*this, self, arguments});
      case Value::Kind::host: return host_->call(function, {*this, self, arguments});
      default: fail("what is called is not a function");
    }
  });
}

}  // namespace gnomon::lottie::script
