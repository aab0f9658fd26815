#include "tuning.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include <fmt/format.h>

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/render/settings.hpp"
#include "gnomon/scene/material.hpp"

namespace gnomon::debug {
namespace {

std::string cpp_name(const std::type_info& type) {
  constexpr std::string_view nameless = "(anonymous namespace)::";
  std::string name = detail::type_name(type);
  if (const std::size_t at = name.find(nameless); at != std::string::npos)
    name.erase(at, nameless.size());
  return name;
}

std::string number_literal(double value, bool as_float) {
  if (std::isinf(value))
    return value > 0 ? "std::numeric_limits<float>::infinity()"
                     : "-std::numeric_limits<float>::infinity()";
  if (!as_float) return fmt::format("{}", value);
  const std::string digits = fmt::format("{}", static_cast<float>(value));
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0F" : "F");
}

/// Empty for what C++ cannot spell.
std::string literal(detail::FieldValue value) {
  using std::get_if;
  if (const auto* flag = get_if<bool*>(&value)) return **flag ? "true" : "false";
  if (const auto* whole = get_if<detail::IntegerField*>(&value))
    return std::to_string((*whole)->value);
  if (const auto* large = get_if<std::uint64_t*>(&value)) return fmt::format("{}U", **large);
  if (const auto* words = get_if<std::string*>(&value)) return fmt::format("{:?}", **words);
  if (const auto* angle = get_if<Angle*>(&value))
    return fmt::format("gnomon::degrees({:g})", (*angle)->degrees());
  if (const auto* time = get_if<Seconds*>(&value))
    return fmt::format("gnomon::Seconds({})", (*time)->count());
  if (const auto* field = get_if<detail::WordField*>(&value)) {
    const auto [index, words, type] = **field;
    return index < words.size() ? fmt::format("{}::{}", cpp_name(*type), words[index]) : "";
  }
  if (const auto* handle = get_if<detail::HandleField*>(&value)) {
    const Material* material = (*handle)->as<Material>();
    return material != nullptr && *material ? "gnomon::material()" : "";
  }
  if (const auto* color = get_if<Color*>(&value)) {
    const float alpha = (*color)->a;
    if (const Rgba8 bytes = to_rgba8(**color); to_color(bytes).with_alpha(alpha) == **color) {
      return fmt::format("gnomon::rgb(0x{:02X}{:02X}{:02X}){}", bytes.r, bytes.g, bytes.b,
                         alpha == 1 ? "" : ".with_alpha(" + number_literal(alpha, true) + ")");
    }
  }
  const bool doubles =
      std::holds_alternative<double*>(value) || std::holds_alternative<DVec3*>(value);
  detail::FieldNumbers numbers(value);
  std::string list;
  for (const double number : numbers.all())
    list += (list.empty() ? "" : ", ") + number_literal(number, !doubles);
  return numbers.count == 1 ? list : "{" + list + "}";
}

class AssignmentList final : public detail::FieldWalker {
 public:
  Assignments all;

 private:
  std::size_t open_list(std::size_t length, bool fixed) override {
    if (!fixed)
      all.push_back({path() + (steps().back().optional ? "->" : ".") + "resize",
                     fmt::format("({})", length)});
    return FieldWalker::open_list(std::min<std::size_t>(length, 64),
                                  fixed);  // The panel edits only the first items.
  }
  bool has_value(bool in_memory) override {
    FieldWalker::has_value(in_memory);
    if (!in_memory && steps().back().optional) all.push_back({path(), " = std::nullopt"});
    return in_memory;
  }
  void open_object() override {
    if (steps().back().optional) all.push_back({path(), ".emplace()"});
  }
  void visit(detail::FieldValue value) override {
    if (const std::string code = literal(value); !code.empty())
      all.push_back({path(), " = " + code});
  }
};

}  // namespace

Assignments assignments_of(detail::Described subject) {
  AssignmentList list;
  list.walk(subject);
  return std::move(list.all);
}

void Tuning::note(Node node, const std::type_info& type, const Assignments& before,
                  const Assignments& after) {
  auto entry = std::ranges::find_if(
      entries_, [&](const Entry& each) { return each.node == node && *each.type == type; });
  if (entry == entries_.end()) entry = entries_.insert(entry, {node, &type});
  Assignments changes;
  for (const Assignment& now : after) {
    const auto old = std::ranges::find(entry->changes, now.path, &Assignment::path);
    if (std::ranges::find(before, now) == before.end()) {
      changes.push_back(now);
    } else if (old != entry->changes.end()) {
      changes.push_back(*old);
    }
  }
  entry->changes = std::move(changes);
}

std::string Tuning::as_cpp() const {
  std::string code;
  for (const Entry& entry : entries_) {
    const bool settings = *entry.type == typeid(RenderSettings);
    if (entry.changes.empty() || (!settings && !entry.node)) continue;
    const std::string type = cpp_name(*entry.type);
    const std::string node = settings ? "" : fmt::format("scene.at({:?})", entry.node.path());
    std::string call = fmt::format("{}.edit<{}>", node, type);
    std::string name = type.starts_with("gnomon::") ? type.substr(8) : "component";
    name[0] = static_cast<char>(std::tolower(name[0]));
    if (settings) {
      call = "renderer.edit";
      name = "settings";
    } else if (*entry.type == typeid(MaterialData)) {
      call = fmt::format("gnomon::Material({}.get<gnomon::Model>().material).edit", node);
      name = "material";
    }
    code += fmt::format("{}([]({}& {}) {{\n", call, type, name);
    for (const auto& [path, rest] : entry.changes)
      code += fmt::format("  {}.{}{};\n", name, path, rest);
    code += "});\n";
  }
  return code.empty() ? "// Nothing was changed in the panel.\n" : code;
}

}  // namespace gnomon::debug
