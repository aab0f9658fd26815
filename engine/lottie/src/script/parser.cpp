// Recursive descent, with precedence climbing for binary operators.
#include <algorithm>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

#include "model/quote.hpp"
#include "script/lexer.hpp"

namespace gnomon::lottie::script {
namespace {

using Kind = Syntax::Kind;

/// Bounds the recursion of the parser, and of all that walks its trees.
constexpr int max_syntax_height = 200;
constexpr std::size_t max_source_bytes = 256U << 10U;

/// 0 for what is no binary operator.
int precedence_of(Id symbol) {
  switch (symbol) {
    case "??"_id:
    case "||"_id: return 1;
    case "&&"_id: return 2;
    case "|"_id: return 3;
    case "^"_id: return 4;
    case "&"_id: return 5;
    case "=="_id:
    case "!="_id:
    case "==="_id:
    case "!=="_id: return 6;
    case "<"_id:
    case ">"_id:
    case "<="_id:
    case ">="_id:
    case "in"_id:
    case "instanceof"_id: return 7;
    case "<<"_id:
    case ">>"_id:
    case ">>>"_id: return 8;
    case "+"_id:
    case "-"_id: return 9;
    case "*"_id:
    case "/"_id:
    case "%"_id: return 10;
    case "**"_id: return 11;
    default: return 0;
  }
}

Syntax named(Kind kind, std::string text) { return {kind, id_of(text), std::move(text)}; }

class SyntaxParser {
 public:
  explicit SyntaxParser(std::string_view source) : lexer_(source) {}

  Program program() {
    Syntax body = statements();
    if (lexer_.peek().kind != Token::Kind::end) unexpected();
    return {.body = std::move(body), .tokens = lexer_.count()};
  }

 private:
  bool at(Id id) const { return lexer_.peek().id == id; }
  bool accept(Id id) {
    if (!at(id)) return false;
    lexer_.next();
    return true;
  }
  void expect(Id id) {
    if (!accept(id)) unexpected();
  }
  [[noreturn]] void unexpected() const {
    const Token& token = lexer_.peek();
    if (token.kind == Token::Kind::end) lexer_.fail("it ends too early");
    lexer_.fail("unexpected " +
                (token.kind == Token::Kind::number ? "number" : in_quotes(token.text)));
  }
  void check_height(int height) const {
    if (height > max_syntax_height) lexer_.fail("it is nested too deeply");
  }

  void add(Syntax& parent, Syntax child) const {
    parent.height = std::max(parent.height, child.height + 1);
    check_height(parent.height);
    parent.children.push_back(std::move(child));
  }
  template <class... Children>
  Syntax make(Kind kind, Id id, Children... children) const {
    Syntax node{kind, id};
    (add(node, std::move(children)), ...);
    return node;
  }
  /// Calls a rule that can lead back to itself.
  template <class Rule>
  Syntax nested(const Rule& rule) {
    check_height(++depth_);
    Syntax node = rule();
    --depth_;
    return node;
  }

  // Statements.

  bool at_statement_end() const {
    return at(";"_id) || at("}"_id) || lexer_.peek().starts_line ||
           lexer_.peek().kind == Token::Kind::end;
  }
  Syntax ended(Syntax node) {
    if (!at_statement_end()) unexpected();
    accept(";"_id);
    return node;
  }

  Syntax statements() {
    Syntax list{Kind::block};
    while (!at("}"_id) && !at("case"_id) && !at("default"_id) &&
           lexer_.peek().kind != Token::Kind::end) {
      add(list, statement());
    }
    // Functions may be called before the line that declares them.
    std::stable_partition(list.children.begin(), list.children.end(), [](const Syntax& child) {
      return child.kind == Kind::declare && child.text == "function";
    });
    return list;
  }

  Syntax block() {
    expect("{"_id);
    Syntax list = statements();
    expect("}"_id);
    return list;
  }

  Syntax statement() {
    return nested([&] { return any_statement(); });
  }

  Syntax any_statement() {
    switch (const Id keyword = lexer_.peek().id) {
      case "{"_id: return block();
      case ";"_id: return ended({});
      case "var"_id:
      case "let"_id:
      case "const"_id: return ended(declaration());
      case "function"_id: return function_declaration();
      case "if"_id: return if_statement();
      case "for"_id: return for_statement();
      case "do"_id:
      case "while"_id: return while_statement();
      case "switch"_id: return switch_statement();
      case "try"_id: return try_statement();
      case "return"_id:
      case "throw"_id:
      case "break"_id:
      case "continue"_id: {
        lexer_.next();
        const bool has_value = keyword == "return"_id || keyword == "throw"_id;
        return ended(
            make(Kind::jump, keyword, has_value && !at_statement_end() ? expression() : Syntax()));
      }
      default: return ended(expression());
    }
  }

  Syntax variable() {
    if (lexer_.peek().kind != Token::Kind::name) unexpected();
    return named(Kind::variable, lexer_.next().text);
  }

  Syntax declaration() {
    Syntax list{Kind::declare, lexer_.next().id == "var"_id ? "var"_id : "let"_id};
    do {
      Syntax target = at("["_id) ? as_target(primary()) : variable();
      add(list, accept("="_id) ? make(Kind::assign, 0, std::move(target), assignment())
                               : std::move(target));
    } while (accept(","_id));
    return list;
  }

  Syntax function_declaration() {
    lexer_.next();
    Syntax name = variable();
    Syntax node = make(Kind::declare, "var"_id, make(Kind::assign, 0, std::move(name), function()));
    node.text = "function";
    return node;
  }

  Syntax condition() {
    expect("("_id);
    Syntax test = expression();
    expect(")"_id);
    return test;
  }

  Syntax if_statement() {
    lexer_.next();
    Syntax node = make(Kind::branch, 0, condition());
    add(node, statement());
    add(node, accept("else"_id) ? statement() : Syntax());
    return node;
  }

  Syntax while_statement() {
    if (accept("while"_id)) {
      Syntax test = condition();
      return make(Kind::loop, 0, Syntax(), std::move(test), Syntax(), statement());
    }
    lexer_.next();
    Syntax body = statement();
    expect("while"_id);
    Syntax node = make(Kind::loop, "do"_id, Syntax(), condition(), Syntax(), std::move(body));
    accept(";"_id);
    return node;
  }

  Syntax for_statement() {
    lexer_.next();
    expect("("_id);
    const bool declares = at("var"_id) || at("let"_id) || at("const"_id);
    Syntax start = declares ? declaration() : at(";"_id) ? Syntax() : expression();
    Syntax node{Kind::loop};
    if (start.kind == Kind::binary && start.id == "in"_id) {
      node = make(Kind::each, start.id, std::move(start.children[0]), std::move(start.children[1]));
    } else if (at("in"_id) || at("of"_id)) {
      node = make(Kind::each, lexer_.next().id, std::move(start));
      add(node, expression());
    } else {
      add(node, std::move(start));
      expect(";"_id);
      add(node, at(";"_id) ? Syntax() : expression());
      expect(";"_id);
      add(node, at(")"_id) ? Syntax() : expression());
    }
    expect(")"_id);
    add(node, statement());
    return node;
  }

  Syntax switch_statement() {
    lexer_.next();
    Syntax node = make(Kind::choose, 0, condition());
    expect("{"_id);
    while (!accept("}"_id)) {
      const bool is_default = accept("default"_id);
      if (!is_default) expect("case"_id);
      add(node, is_default ? Syntax() : expression());
      expect(":"_id);
      add(node, statements());
    }
    return node;
  }

  Syntax try_statement() {
    lexer_.next();
    Syntax node = make(Kind::attempt, 0, block());
    const bool catches = accept("catch"_id);
    add(node, catches && at("("_id) ? as_target(condition()) : Syntax());
    add(node, catches ? block() : Syntax());
    add(node, accept("finally"_id) ? block() : Syntax());
    return node;
  }

  // Expressions.

  Syntax as_target(Syntax node) const {
    if (node.kind != Kind::variable && node.kind != Kind::member && node.kind != Kind::index &&
        node.kind != Kind::array) {
      lexer_.fail("this cannot be assigned to");
    }
    return node;
  }

  Syntax expression() {
    Syntax first = assignment();
    if (!at(","_id)) return first;
    Syntax list = make(Kind::sequence, 0, std::move(first));
    while (accept(","_id)) add(list, assignment());
    return list;
  }

  Syntax assignment() {
    return nested([&] {
      Syntax left = binary(1);
      if (accept("=>"_id)) return arrow_function(std::move(left));
      if (accept("?"_id)) {
        Syntax node = make(Kind::conditional, 0, std::move(left), assignment());
        expect(":"_id);
        add(node, assignment());
        return node;
      }
      const Token& token = lexer_.peek();
      if (token.kind != Token::Kind::symbol || !token.text.ends_with('=')) return left;
      const Id operation = at("="_id) ? 0 : id_of(token.text.substr(0, token.text.size() - 1));
      lexer_.next();
      return make(Kind::assign, operation, as_target(std::move(left)), assignment());
    });
  }

  Syntax binary(int least) {
    Syntax left = unary();
    while (precedence_of(lexer_.peek().id) >= least) {
      const Id symbol = lexer_.next().id;
      const int precedence = precedence_of(symbol);
      Syntax right = nested([&] { return binary(precedence + (symbol == "**"_id ? 0 : 1)); });
      left = make(precedence <= 2 ? Kind::logical : Kind::binary, symbol, std::move(left),
                  std::move(right));
    }
    return left;
  }

  Syntax increment(Kind kind, Id symbol, Syntax target) const {
    Syntax node = make(kind, symbol, as_target(std::move(target)));
    node.number = symbol == "++"_id ? 1 : -1;
    return node;
  }

  Syntax unary() {
    const Id symbol = lexer_.peek().id;
    const auto operand = [&] { return nested([&] { return unary(); }); };
    if (accept("++"_id) || accept("--"_id)) return increment(Kind::prefix, symbol, operand());
    if (accept("-"_id) || accept("+"_id) || accept("!"_id) || accept("~"_id) ||
        accept("typeof"_id) || accept("void"_id)) {
      return make(Kind::unary, symbol, operand());
    }
    Syntax node = accesses(primary(), true);
    if ((!at("++"_id) && !at("--"_id)) || lexer_.peek().starts_line) return node;
    return increment(Kind::postfix, lexer_.next().id, std::move(node));
  }

  Syntax accesses(Syntax node, bool with_calls) {
    while (true) {
      if (accept("."_id)) {
        Syntax member = named(Kind::member, variable().text);
        add(member, std::move(node));
        node = std::move(member);
      } else if (accept("["_id)) {
        node = make(Kind::index, 0, std::move(node), expression());
        expect("]"_id);
      } else if (with_calls && accept("("_id)) {
        node = with_items(make(Kind::call, 0, std::move(node)), ")"_id);
      } else {
        return node;
      }
    }
  }

  Syntax with_items(Syntax list, Id closing) {
    while (!accept(closing)) {
      add(list, accept("..."_id) ? make(Kind::spread, 0, assignment()) : assignment());
      if (!at(closing)) expect(","_id);
    }
    return list;
  }

  Syntax with_body(Syntax parameters, Id kind, Syntax body) const {
    Syntax node{Kind::function, kind};
    for (Syntax& parameter : parameters.children) {
      add(node,
          parameter.kind == Kind::assign ? std::move(parameter) : as_target(std::move(parameter)));
    }
    add(node, std::move(body));
    return node;
  }

  Syntax function() {
    expect("("_id);
    Syntax parameters = with_items({Kind::sequence}, ")"_id);
    return with_body(std::move(parameters), 0, block());
  }

  Syntax arrow_function(Syntax head) {
    return with_body(
        head.kind == Kind::sequence ? std::move(head) : make(Kind::sequence, 0, std::move(head)),
        "=>"_id, at("{"_id) ? block() : make(Kind::jump, "return"_id, assignment()));
  }

  Syntax object() {
    Syntax node{Kind::object};
    while (!accept("}"_id)) {
      const Token::Kind kind = lexer_.peek().kind;
      if (kind == Token::Kind::symbol || kind == Token::Kind::end) unexpected();
      const Token key = lexer_.next();
      add(node, kind == Token::Kind::number ? Syntax{.kind = Kind::number, .number = key.number}
                                            : named(Kind::string, key.text));
      add(node, accept(":"_id) ? assignment()
                : at("("_id)   ? function()
                               : named(Kind::variable, key.text));
      if (!at("}"_id)) expect(","_id);
    }
    return node;
  }

  Syntax template_literal() {
    Syntax sum;
    while (true) {
      std::string text;
      const bool continues = lexer_.template_text(text);
      Syntax part = named(Kind::string, std::move(text));
      sum = sum.kind == Kind::empty ? std::move(part)
                                    : make(Kind::binary, "+"_id, std::move(sum), std::move(part));
      if (!continues) return sum;
      sum = make(Kind::binary, "+"_id, std::move(sum), expression());
      if (!at("}"_id)) unexpected();
    }
  }

  Syntax primary() {
    const Token::Kind kind = lexer_.peek().kind;
    if (kind == Token::Kind::number) return {.kind = Kind::number, .number = lexer_.next().number};
    if (kind == Token::Kind::string) return named(Kind::string, lexer_.next().text);
    if (at("true"_id) || at("false"_id) || at("null"_id) || at("this"_id)) {
      return {Kind::keyword, lexer_.next().id};
    }
    if (at("`"_id)) return template_literal();
    if (at("/"_id) || at("/="_id)) {
      const auto parts = lexer_.regular_expression();
      return make(Kind::call, 0, named(Kind::variable, "RegExp"), named(Kind::string, parts.first),
                  named(Kind::string, parts.second));
    }
    if (accept("["_id)) return with_items({Kind::array}, "]"_id);
    if (accept("{"_id)) return object();
    if (accept("("_id)) {
      Syntax list = with_items({Kind::sequence}, ")"_id);
      return list.children.size() == 1 ? std::move(list.children[0]) : std::move(list);
    }
    if (accept("function"_id)) {
      if (!at("("_id)) variable();
      return function();
    }
    if (accept("eval"_id)) return make(Kind::eval, 0, condition());
    if (accept("new"_id)) {
      Syntax node = make(Kind::construct, 0, accesses(nested([&] { return primary(); }), false));
      return accept("("_id) ? with_items(std::move(node), ")"_id) : std::move(node);
    }
    return variable();
  }

  Lexer lexer_;
  int depth_ = 0;
};

}  // namespace

Program compile(std::string_view source, std::span<const Syntax> outer) {
  if (source.size() > max_source_bytes) {
    throw Error(fmt::format("it is over {} bytes long", max_source_bytes));
  }
  Program program = SyntaxParser(source).program();
  resolve_variables(program, outer);
  return program;
}

}  // namespace gnomon::lottie::script
