#pragma once

#include <cmath>
#include <forward_list>
#include <memory>

#include "script/value.hpp"

namespace gnomon::lottie::script {

/// All that a script can reach beyond the language.
class Host {
 public:
  /// These two give an unset value for an unknown name.
  virtual Value global(Id name) = 0;
  virtual Value member(Value object, Id name) = 0;
  virtual Value call(Value object, const Call& call) = 0;
  /// The number, string or array that an object stands for, or else the object.
  virtual Value unwrap(Value object) = 0;
  /// From 0 up to 1.
  virtual double random() = 0;

 protected:
  ~Host() = default;
};

/// Walks syntax trees. All work costs steps, and so does memory: one for every 16 bytes. A run
/// leaves nothing behind that a later one could see.
class Interpreter final : std::pmr::memory_resource {
 public:
  /// The one who runs a script receives its result through this, while that is still in memory.
  class Receiver {
   public:
    virtual void receive(Value result) = 0;

   protected:
    ~Receiver() = default;
  };

  Interpreter();

  /// Allows `total` steps for all runs until the next call, and an eighth of them for any one.
  void set_budget(std::uint64_t total);
  bool is_exhausted() const { return reserve_ <= 0; }

  /// Returns why the script failed, or nothing. A host may start a run within a run.
  std::string run(const Program& program, Host& host, Receiver& receiver);

  // For built-in functions and the host, during a run. Any of them may end it.

  void spend(std::size_t steps) {
    if ((steps_ -= static_cast<std::int64_t>(steps)) < 0) stop("it takes too many steps");
  }
  /// Raises an error that the script may catch.
  [[noreturn]] void fail(std::string_view message);
  Host& host() const { return *host_; }

  template <class Item>
  std::span<Item> make_span(std::size_t count) {
    auto* const items = static_cast<Item*>(do_allocate(count * sizeof(Item), alignof(Item)));
    std::uninitialized_value_construct_n(items, count);
    return {items, count};
  }
  Object* make_object();
  Object* make_array(std::size_t size = 0);
  Value make_array(std::initializer_list<Value> items);
  Value make_string(std::string_view text);
  Value concatenate(std::string_view first, std::string_view second);

  Value unwrap(Value value) { return value.is(Value::Kind::host) ? host_->unwrap(value) : value; }
  double to_number(Value value) {
    return value.is(Value::Kind::number) ? value.number : convert_to_number(value);
  }
  std::string_view to_string(Value value);
  std::string_view join(const Object& array, std::string_view separator);

  Value get(Value object, Id name);
  Value get_index(Value object, Value key);
  void set(Value object, std::string_view name, Value value);
  void set_index(Value object, Value key, Value value);
  Value call(Value function, Value self, std::span<const Value> arguments);
  /// As in After Effects, `+`, `-`, `*` and `/` also work on vectors.
  Value binary(Id operation, Value left, Value right);
  bool strictly_equal(Value left, Value right);

  /// Counts a level of recursion while `work` runs.
  template <class Work>
  auto deeper(const Work& work) {
    if (++depth_ > max_depth) stop("it recurses too deeply");
    spend(1);
    const auto result = work();
    --depth_;
    return result;
  }

 private:
  /// Levels of syntax, calls and links together. They take under 1 MB of stack.
  static constexpr int max_depth = 1500;

  struct Thrown {
    Value value;
  };
  struct Stopped {
    const char* cause;
  };
  enum class Flow : std::uint8_t { next, left_loop, next_turn, returned };
  /// Something to assign to, with its object and key evaluated.
  struct Reference {
    const Syntax& syntax;
    Value object;
    Value key;
  };

  [[noreturn]] static void stop(const char* cause);
  void* do_allocate(std::size_t bytes, std::size_t alignment) override;
  void do_deallocate(void* /*memory*/, std::size_t /*bytes*/, std::size_t /*alignment*/) override {}
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
  void charge_unwinding(int depth);
  Value run_program(const Program& program, Environment* outer);

  // statements.cpp
  Flow execute(const Syntax& node, Environment& environment);
  Flow execute_statement(const Syntax& node, Environment& environment);
  Flow execute_loop(const Syntax& node, Environment& environment);
  Flow execute_each(const Syntax& node, Environment& environment);
  Flow execute_switch(const Syntax& node, Environment& environment);
  Flow execute_try(const Syntax& node, Environment& environment);
  Flow execute_jump(const Syntax& node, Environment& environment);

  // interpreter.cpp
  Value evaluate(const Syntax& node, Environment& environment);
  Value evaluate_compound(const Syntax& node, Environment& environment);
  Value evaluate_unary(const Syntax& node, Environment& environment);
  Value evaluate_assignment(const Syntax& node, Environment& environment);
  Value evaluate_call(const Syntax& node, Environment& environment);
  Value evaluate_object(const Syntax& node, Environment& environment);
  Value evaluate_eval(const Syntax& node, Environment& environment);
  Object* evaluate_items(std::span<const Syntax> items, Environment& environment);
  Value look_up(const Syntax& variable, Environment& environment);
  Reference refer(const Syntax& target, Environment& environment);
  Value read(const Reference& reference, Environment& environment);
  void write(const Reference& reference, Value value, Environment& environment);
  Environment& make_environment(Environment* outer, Value self, int variables);
  Value call_closure(const Closure& closure, Value self, std::span<const Value> arguments);

  // operators.cpp
  double convert_to_number(Value value);
  Value vector_arithmetic(Id operation, Value left, Value right);
  bool loosely_equal(Value left, Value right);

  std::vector<std::byte> buffer_;
  std::pmr::monotonic_buffer_resource arena_;
  std::forward_list<Program> evaluated_;  ///< By `eval`. They go when the arena is released.
  Host* host_ = nullptr;
  std::int64_t allowance_ = 0;  ///< For one run.
  std::int64_t reserve_ = 0;    ///< Not yet given to a run.
  std::int64_t steps_ = 0;      ///< Left to the innermost run.
  int depth_ = 0;
  Value completion_;  ///< Of the last expression statement, or of `return`.
};

/// What a built-in function is called with.
struct Call {
  Interpreter& vm;
  Value self;
  std::span<const Value> arguments;

  Value raw(std::size_t i) const { return i < arguments.size() ? arguments[i] : Value(); }
  Value operator[](std::size_t i) const { return vm.unwrap(raw(i)); }
  bool has(std::size_t i) const { return !raw(i).is(Value::Kind::undefined); }
  double number(std::size_t i, double fallback = NAN) const {
    return has(i) ? vm.to_number(arguments[i]) : fallback;
  }
  std::string_view text(std::size_t i) const { return vm.to_string(raw(i)); }
  /// Rounded towards zero, and clamped. NaN gives 0, or the nearest to it.
  int integer(std::size_t i, int fallback, int least, int most) const {
    const double value = number(i, fallback);
    return static_cast<int>(std::fmin(std::fmax(std::isnan(value) ? 0 : value, least), most));
  }
};

// The standard library. Each gives an unset value for an unknown name.
Value standard_global(Id name);
/// Of `Math`, `Array` and the like, and of every function.
Value function_member(Value function, Id name);
Value array_member(const Object& array, Id name);
Value string_member(Interpreter& vm, std::string_view text, Id name);
Value number_member(Id name);
Value object_member(Id name);
/// `left instanceof right`
bool is_instance(Value left, Value right);

/// Strings are indexed by code point.
std::string_view characters(std::string_view text, std::size_t first, std::size_t count);

}  // namespace gnomon::lottie::script
