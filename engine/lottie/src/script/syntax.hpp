#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The part of JavaScript that expressions are written in. It knows nothing of Lottie.
namespace gnomon::lottie::script {

/// The FNV-1a hash of a name or an operator, so that a `switch` can tell names apart.
using Id = std::uint64_t;

constexpr Id id_of(std::string_view name) {
  Id hash = 0xCBF29CE484222325U;
  for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
  return hash;
}
constexpr Id operator""_id(const char* name, std::size_t size) { return id_of({name, size}); }

/// A node of the syntax tree. Each kind's comment lists its children.
struct Syntax {
  enum class Kind : std::uint8_t {
    empty,
    // Expressions.
    number,
    string,
    keyword,      ///< `true`, `false`, `null` or `this`.
    variable,     ///< At `slot` of the environment that is `hops` functions further out.
    array,        ///< Items.
    object,       ///< A key and a value for each field.
    function,     ///< Parameters, then the body. Its environment has `slot` variables.
    spread,       ///< An array.
    member,       ///< An object.
    index,        ///< An object and a key.
    call,         ///< A function, then arguments.
    construct,    ///< The same, after `new`.
    eval,         ///< The text to run, then the variables that it can see.
    unary,        ///< An operand.
    prefix,       ///< What is incremented by `number`.
    postfix,      ///< The same.
    binary,       ///< Two operands.
    logical,      ///< Two operands, of which the second may not be evaluated.
    conditional,  ///< A test and two alternatives.
    assign,       ///< A target and a value. `id` is the binary operator of `+=` and the like, or 0.
    sequence,     ///< Operands.
    // Statements. An expression is one too.
    block,    ///< Statements.
    declare,  ///< Targets and assignments. `id` is `var` or `let`.
    branch,   ///< A test and two statements.
    loop,     ///< A start, a test, a step and the body. `id` is `do` if the body comes first.
    each,     ///< A declaration or target, a collection and the body. `id` is `in` or `of`.
    choose,   ///< A `switch`: its value, then a test (empty for `default`) and a block for each
              ///< case.
    attempt,  ///< A `try`: its block, the variable and the block of `catch`, and that of `finally`.
    jump,     ///< A value. `id` is `return`, `throw`, `break` or `continue`.
  };

  Kind kind = Kind::empty;
  Id id = 0;         ///< Of `text`, or of an operator or keyword.
  std::string text;  ///< A string's contents, or the name of a variable or member.
  double number = 0;
  int hops = 0;
  int slot = 0;
  int height = 0;  ///< Levels of nodes below it.
  std::vector<Syntax> children;
};

struct Program {
  Syntax body;
  int variables = 0;
  /// Those from this slot on are not declared. Until they are assigned, the host gives their
  /// values.
  int first_global = 0;
  int result_slot = -1;  ///< Of `$bm_rt`, to which Bodymovin's exporter assigns the result.
  std::size_t tokens = 0;
};

/// Throws an Error that gives the line and the cause. `outer` are the variables around an `eval`.
Program compile(std::string_view source, std::span<const Syntax> outer = {});

/// Gives each variable its slot. `compile` calls it.
void resolve_variables(Program& program, std::span<const Syntax> outer);

}  // namespace gnomon::lottie::script
