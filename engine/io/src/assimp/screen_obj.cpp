#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/require.hpp"

#include "assimp/screening.hpp"
#include "assimp/statements.hpp"

namespace gnomon::io::assimp {
namespace {

[[noreturn]] void fail_at(std::uint64_t line, std::string_view cause) {
  throw Error(fmt::format("line {}: {}", line, cause));
}

std::string_view before_comment(std::string_view arguments) {
  const std::size_t comment = arguments.starts_with('#') ? 0 : arguments.find(" #");
  return arguments.substr(0, std::min(comment, arguments.find("\t#")));
}

/// Assimp also reads a comma as the decimal mark.
bool is_finite_number(std::string_view word, std::string& scratch) {
  scratch = word.substr(word.starts_with('+') ? 1 : 0);
  std::ranges::replace(scratch, ',', '.');
  double number = NAN;
  const char* end = scratch.data() + scratch.size();
  return std::from_chars(scratch.data(), end, number).ptr == end &&
         std::abs(number) <= detail::largest_finite;
}

/// Assimp passes over a vertex that it cannot read, which shifts all later indices, and it drops
/// UVs and normals whose indices are out of range.
class ObjScreen {
 public:
  ObjScreen(std::string_view text, const Import& import, std::string& mended)
      : statements_(text, true, mended), import_(import) {}

  std::string_view run(std::set<std::string>& materials) {
    while (statements_.next()) {
      const std::string_view keyword = statements_.keyword();
      if (keyword == "v" || keyword == "vt" || keyword == "vn") {
        check_numbers(keyword == "v" ? positions : keyword == "vt" ? uvs : normals);
      } else if (keyword == "f" || keyword == "l" || keyword == "p") {
        check_corners();
      } else if (keyword == "o" || keyword == "g") {
        import_.expect_parts(++objects_);
      } else if (keyword == "usemtl" || keyword == "mtllib") {
        statements_.trim();
        if (keyword == "usemtl") materials.emplace(statements_.arguments());
        import_.expect_parts(materials.size());
      }
    }
    for (const List& list : lists_) {
      // Some exporters give indices into UVs or normals that they did not write at all.
      if (list.highest <= list.size || (list.size == 0 && &list != &lists_[positions])) continue;
      refuse_index(list, list.highest, list.line_of_highest);
    }
    return statements_.result();
  }

 private:
  enum Kind { positions, uvs, normals };

  struct List {
    std::string_view item;
    std::int64_t size = 0;
    std::int64_t highest = 0;  // Of the indices into it, which may come before their items.
    std::uint64_t line_of_highest = 0;
  };

  [[noreturn]] static void refuse_index(const List& list, std::int64_t index, std::uint64_t line) {
    fail_at(line, fmt::format("it uses {} {}, but there are {}", list.item, index, list.size));
  }

  void check_numbers(Kind kind) {
    ++lists_.at(kind).size;
    std::string_view rest = before_comment(statements_.arguments());
    std::array<std::string_view, 6> numbers;
    std::size_t count = 0;
    while (!rest.empty() && count < numbers.size()) numbers.at(count++) = take_argument(rest);
    if (count < (kind == uvs ? 1 : 3)) {
      fail_at(statements_.line(), fmt::format("the {} has too few numbers", lists_.at(kind).item));
    }
    if (count == 1) numbers.at(count++) = "0";
    // A position may have a weight or a colour.
    if (kind != positions || count == 5) count = std::min<std::size_t>(count, 3);

    clean_.clear();
    for (std::size_t i = 0; i < count; ++i) {
      std::string_view number = numbers.at(i);
      if (!is_finite_number(number, scratch_)) {
        if (kind == positions && (i < 3 || count == 4)) {
          fail_at(statements_.line(), fmt::format("\"{:.40}\" is not a finite number", number));
        }
        number = "nan";  // The mesh's repair takes it from here.
      }
      if (!clean_.empty()) clean_ += ' ';
      clean_.append(number.starts_with('.') || number.starts_with(',') ? "0" : "").append(number);
    }
    if (clean_ != statements_.arguments()) statements_.replace(statements_.keyword(), clean_);
  }

  void check_corners() {
    const std::string_view all = before_comment(statements_.arguments());
    if (all != statements_.arguments()) statements_.replace(statements_.keyword(), all);
    int count = 0;
    unsigned first_kinds = 0;
    for (std::string_view rest = all; !rest.empty(); ++count) {
      const std::string_view corner = take_argument(rest);
      const unsigned kinds = check_corner(corner);
      if (count == 0) first_kinds = kinds;
      if (kinds != first_kinds || kinds % 2 == 0) {
        fail_at(statements_.line(),
                fmt::format("the corner \"{:.40}\" lacks an index, or has more than the first",
                            corner));
      }
    }
    import_.expect_bytes((corners_ += count) * bytes_per_vertex);
    // Elsewhere it is an edge, as old exporters wrote them.
    if (statements_.keyword() == "f" && count < 3 && statements_.is_unfinished()) {
      fail_at(statements_.line(), "the file is cut short in a face");
    }
  }

  /// Returns a bit for each Kind of index that it has.
  unsigned check_corner(std::string_view corner) {
    unsigned kinds = 0;
    const char* at = corner.data();
    const char* end = at + corner.size();
    for (std::size_t kind = 0; at != end; ++kind) {
      std::int64_t index = 0;
      const char* after = std::from_chars(at + (*at == '+' ? 1 : 0), end, index).ptr;
      if (kind == lists_.size() || (after != end && *after != '/')) {
        fail_at(statements_.line(), fmt::format("\"{:.40}\" is not a corner", corner));
      }
      if (after != at) {
        kinds |= 1U << kind;
        note_index(lists_.at(kind), index);
      }
      at = after == end ? end : after + 1;
    }
    return kinds;
  }

  void note_index(List& list, std::int64_t index) {
    if (index == 0 || index < -list.size) refuse_index(list, index, statements_.line());
    if (index <= list.highest) return;
    list.highest = index;
    list.line_of_highest = statements_.line();
  }

  Statements statements_;
  const Import& import_;
  std::array<List, 3> lists_{{{"vertex"}, {"UV"}, {"normal"}}};  // By Kind.
  std::uint64_t objects_ = 0;
  std::uint64_t corners_ = 0;
  std::string clean_;
  std::string scratch_;
};

}  // namespace

std::string_view screen_obj(std::string_view text, const Import& import, std::string& mended,
                            std::set<std::string>& materials) {
  return ObjScreen(text, import, mended).run(materials);
}

std::string_view screen_mtl(std::string_view text, Import& import, std::string& mended,
                            std::set<std::string>& missing) {
  Statements statements(text, false, mended);
  for (bool in_material = false; statements.next();) {
    if (lower_case(std::string(statements.keyword())) == "newmtl") {
      in_material = true;
      statements.replace("newmtl", statements.arguments());
      missing.erase(std::string(statements.arguments()));
    } else if (in_material) {
      statements.trim();
    } else {
      import.warn("what comes before a material library's first \"newmtl\" is left out");
      statements.replace("#", "");  // Assimp would crash on a map.
    }
  }
  const std::string_view result = statements.result();
  constexpr std::size_t shortest = 8;  // Assimp refuses a shorter file.
  return result.size() >= shortest ? result : mended = std::string(result).append(shortest, '\n');
}

}  // namespace gnomon::io::assimp
