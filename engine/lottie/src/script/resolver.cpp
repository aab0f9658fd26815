#include <algorithm>
#include <unordered_map>

#include "gnomon/core/error.hpp"

#include "script/syntax.hpp"

namespace gnomon::lottie::script {
namespace {

/// Each call of a function has one environment, which also holds the variables of its blocks.
class Resolver {
 public:
  explicit Resolver(std::span<const Syntax> outer) : outer_(outer) {}

  void resolve(Program& program) {
    sizes_.push_back(0);
    open_scope();
    hoist(program.body);
    for (const Syntax& child : program.body.children) declare_let(child);
    for (Syntax& child : program.body.children) visit(child);

    program.tokens += listed_;
    program.variables = program.first_global = sizes_.front();
    Slots& top = scopes_.front().slots;
    for (Syntax* variable : globals_) {
      const auto [entry, is_new] = top.try_emplace(variable->id, program.variables);
      program.variables += is_new ? 1 : 0;
      variable->slot = entry->second;
    }
    if (const auto found = top.find("$bm_rt"_id); found != top.end()) {
      program.result_slot = found->second;
    }
  }

 private:
  using Slots = std::unordered_map<Id, int>;
  struct Scope {
    int function;  ///< How many functions enclose it.
    Slots slots;
  };

  int function() const { return static_cast<int>(sizes_.size()) - 1; }
  void open_scope() { scopes_.push_back({function()}); }

  /// Adds the variables that a declaration, a parameter or a pattern names to the innermost scope.
  void declare(const Syntax& target) {
    if (target.kind == Syntax::Kind::variable) {
      if (scopes_.back().slots.try_emplace(target.id, sizes_.back()).second) ++sizes_.back();
    } else if (target.kind == Syntax::Kind::assign) {
      declare(target.children[0]);
    } else if (target.kind == Syntax::Kind::array || target.kind == Syntax::Kind::declare) {
      for (const Syntax& child : target.children) declare(child);
    }
  }

  void declare_let(const Syntax& statement) {
    if (statement.kind == Syntax::Kind::declare && statement.id == "let"_id) declare(statement);
  }

  /// A `var` belongs to the whole function, wherever it stands.
  void hoist(const Syntax& node) {
    if (node.kind == Syntax::Kind::function) return;
    if (node.kind == Syntax::Kind::declare && node.id == "var"_id) declare(node);
    for (const Syntax& child : node.children) hoist(child);
  }

  void visit(Syntax& node) {
    if (node.kind == Syntax::Kind::variable) return find(node);
    const bool is_function = node.kind == Syntax::Kind::function;
    const bool has_scope = is_function || node.kind == Syntax::Kind::block ||
                           node.kind == Syntax::Kind::loop || node.kind == Syntax::Kind::each ||
                           node.kind == Syntax::Kind::attempt;
    if (is_function) sizes_.push_back(0);
    if (has_scope) open_scope();
    if (is_function) {
      for (const Syntax& parameter : node.children) declare(parameter);
      hoist(node.children.back());
    } else if (node.kind == Syntax::Kind::attempt) {
      declare(node.children[1]);
    } else if (has_scope) {
      for (const Syntax& child : node.children) declare_let(child);
    }
    for (Syntax& child : node.children) visit(child);
    if (node.kind == Syntax::Kind::eval) list_visible(node);
    if (has_scope) scopes_.pop_back();
    if (is_function) {
      node.slot = sizes_.back();
      sizes_.pop_back();
    }
  }

  /// Character rigs such as RubberHose keep their code in the names of groups, and run it by
  /// `eval`.
  void list_visible(Syntax& eval) {
    const auto add = [&](Id id, int hops, int slot) {
      if (++listed_ > most_listed) throw Error("it has too many variables around eval");
      eval.children.push_back(
          {.kind = Syntax::Kind::variable, .id = id, .hops = hops, .slot = slot});
    };
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
      for (const auto& [id, slot] : scope->slots) add(id, function() - scope->function, slot);
    }
    for (const Syntax& variable : outer_)
      add(variable.id, function() + 1 + variable.hops, variable.slot);
  }

  void find(Syntax& variable) {
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
      const auto found = scope->slots.find(variable.id);
      if (found == scope->slots.end()) continue;
      variable.hops = function() - scope->function;
      variable.slot = found->second;
      return;
    }
    if (const auto found = std::ranges::find(outer_, variable.id, &Syntax::id);
        found != outer_.end()) {
      variable.hops = function() + 1 + found->hops;
      variable.slot = found->slot;
      return;
    }
    variable.hops = function();
    globals_.push_back(&variable);
  }

  static constexpr int most_listed = 512;

  std::span<const Syntax> outer_;
  int listed_ = 0;
  std::vector<Scope> scopes_;
  std::vector<int> sizes_;  ///< The variables of each open function so far.
  std::vector<Syntax*> globals_;
};

}  // namespace

void resolve_variables(Program& program, std::span<const Syntax> outer) {
  Resolver(outer).resolve(program);
}

}  // namespace gnomon::lottie::script
