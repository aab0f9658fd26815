#include "field_rows.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/scene/internal/mesh_corners.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/node.hpp"

#include "widgets.hpp"

namespace gnomon::debug {
namespace {

using detail::FieldNumbers;
using detail::FieldValue;

/// Degrees about X, Y and Z for rotation_y × rotation_x × rotation_z.
DVec3 angles_of(Quat rotation) {
  const Mat3 m = glm::mat3_cast(rotation);
  const float level = std::hypot(m[2].x, m[2].z);
  const float x = std::atan2(-m[2].y, level);
  const bool locked = level < 1e-4F;  // Y and Z then turn about one axis.
  const float y = locked ? std::atan2(-m[0].z, m[0].x) : std::atan2(m[2].x, m[2].z);
  const float z = locked ? 0 : std::atan2(m[0].y, m[1].y);
  return glm::degrees(Vec3(x, y, z)) + 0.0F;  // The sum turns −0 into 0.
}

bool rotation_row(const char* label, Quat& rotation) {
  // Many sets of angles give one rotation, so those last dragged are shown while it is theirs.
  static std::pair<Quat, DVec3> dragged;
  DVec3 angles = rotation == dragged.first ? dragged.second : angles_of(rotation);
  if (!drag(label, {&angles.x, 3}, 0.5F, "%.1f°")) return false;
  rotation =
      rotation_y(degrees(angles.y)) * rotation_x(degrees(angles.x)) * rotation_z(degrees(angles.z));
  dragged = {rotation, angles};
  return true;
}

std::string summary_of(const detail::HandleField& handle) {
  if (const Node* node = handle.as<Node>()) return *node ? node->path() : "none";
  if (const Texture* texture = handle.as<Texture>(); texture != nullptr && *texture) {
    const Size size = (*texture)->size();
    return size.empty() ? "live" : fmt::format("{} × {}", size.width, size.height);
  }
  const Mesh* mesh = handle.as<Mesh>();
  if (mesh == nullptr || !*mesh) return "";
  const MeshData& data = **mesh;
  const std::size_t corners = detail::corner_count(data);
  return fmt::format("{} vertices, {} triangles", data.positions.size(),
                     data.topology == Topology::triangles ? corners / 3 : 0);
}

/// The control that suits the range.
bool number_row(const char* label, double& value, const FieldOptions& field,
                std::string_view unit) {
  std::string suffix = unit.empty() || unit == "°" ? "" : " ";
  for (const char letter : unit) suffix.append(letter == '%' ? 2 : 1, letter);
  const double end = field.slider > 0 ? field.slider : field.max;
  const double start = field.slider > 0 ? std::max(field.min, -end) : field.min;
  if (end - start <= 1e4) {
    const bool logarithmic = field.slider > 1 && start == 0 && field.max > 1e4;
    return slider(label, value, start, end, ("%.2f" + suffix).c_str(), logarithmic);
  }
  const std::string format = "%.4g" + suffix;
  if (field.min >= 0) return amount(label, value, format.c_str());
  return drag(label, {&value, 1}, unit == "°" ? 0.5F : 0.01F, format.c_str());
}

bool integer_row(const char* label, detail::IntegerField& integer, const FieldOptions& field) {
  const auto least =
      static_cast<std::int64_t>(std::max(field.min, static_cast<double>(integer.least)));
  const auto most =
      static_cast<std::int64_t>(std::min({field.max, static_cast<double>(integer.most), 0x1p62}));
  if (!field.powers_of_two) return whole_number(label, integer.value, least, most);
  const auto name_of = [&](std::int64_t number) {
    return fmt::format("{}{}{}", number, field.unit.empty() ? "" : " ", field.unit);
  };
  std::vector<std::string> names;
  for (std::int64_t number = least; number <= most; number *= 2) names.push_back(name_of(number));
  const std::string now = name_of(integer.value);
  std::size_t index = std::ranges::find(names, now) - names.begin();
  if (index == names.size()) names.push_back(now);
  if (!choice(label, index, std::vector<std::string_view>(names.begin(), names.end())))
    return false;
  integer.value = std::stoll(names[index]);
  return true;
}

class FieldRows final : public detail::FieldWalker {
 public:
  explicit FieldRows(std::optional<std::string_view> group) : group_(group) {}

  bool changed = false;

 private:
  static constexpr std::size_t longest_list = 16;
  static constexpr float indent = 6;

  /// "Normal bias" for normal_bias, and "Route 2" for route[1].
  std::string label() const {
    std::string words;
    for (const Step& step : steps()) {
      words =
          step.name.empty() ? fmt::format("{} {}", words, step.item + 1) : std::string(step.name);
    }
    const std::string unit = '_' + detail::lower_case(std::string(options().unit));
    if (words.ends_with(unit)) words.resize(words.size() - unit.size());  // As in budget_mib.
    std::ranges::replace(words, '_', ' ');
    if (!words.empty())
      words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
    return words;
  }

  bool enter(std::string_view member, const void* address, const FieldOptions* given) override {
    const FieldOptions field = given != nullptr ? *given : FieldOptions();
    if (closed_at_ || !field.applies || (steps().empty() && group_ && field.group != *group_))
      return false;
    if (!FieldWalker::enter(member, address, given)) return false;
    ImGui::PushID(member.data(), member.data() + member.size());
    // A copy that `describe` made would not take the change.
    ImGui::BeginDisabled(steps().size() == 1 && !offset_of(address));
    return true;
  }

  void enter(std::size_t item) override {
    FieldWalker::enter(item);
    ImGui::PushID(static_cast<int>(item));
    ImGui::BeginDisabled(false);
  }

  void leave() override {
    ImGui::EndDisabled();
    ImGui::PopID();
    FieldWalker::leave();
    ticked_ = switched_on_ = false;
  }

  void open_object() override {
    ticked_ = switched_on_ = false;
    ImGui::Indent(indent);
    if (!section(label().c_str(), !options().null_if_default)) closed_at_ = steps().size();
  }

  void close_object() override {
    ImGui::Unindent(indent);
    if (closed_at_ == steps().size()) closed_at_.reset();
  }

  std::size_t open_list(std::size_t length, bool fixed) override {
    if (length == 0 || length > longest_list)
      fact(label().c_str(), fmt::format("{} items", length));
    return FieldWalker::open_list(std::min(length, longest_list), fixed);
  }

  bool has_value(bool in_memory) override {
    if (options().null_if_default) return in_memory;
    bool wanted = in_memory;
    changed |= check(label().c_str(), wanted);
    if (!wanted) hint(options().help);
    ticked_ = wanted;
    switched_on_ = wanted && !in_memory;
    return wanted;
  }

  void visit(FieldValue value) override {
    const FieldOptions& field = options();
    FieldNumbers numbers(value);
    if (std::isinf(field.max) && numbers.count == 1 && !ticked_) {
      if (!has_value(!std::isinf(numbers.values[0]))) {
        numbers.values[0] = HUGE_VAL;
        return numbers.write_to(value);
      }
    }
    if (switched_on_ && numbers.count == 1) {
      numbers.values[0] = field.first;
      numbers.write_to(value);
    }
    // A range may depend on an earlier member, as that of a spot's inner cone does.
    if (changed && steps().back().options != nullptr) detail::clamp_field(value, field);
    changed |= control(ticked_ ? "" : label().c_str(), value);
    hint(field.help);
  }

  bool control(const char* label, FieldValue value) const {
    const FieldOptions& field = options();
    if (auto* flag = std::get_if<bool*>(&value)) return check(label, **flag);
    if (auto* words = std::get_if<std::string*>(&value)) return text_field(label, **words);
    if (auto* tint = std::get_if<Color*>(&value)) return color(label, **tint, !field.opaque);
    if (auto* turn = std::get_if<Quat*>(&value)) return rotation_row(label, **turn);
    if (auto* whole = std::get_if<detail::IntegerField*>(&value))
      return integer_row(label, **whole, field);
    if (auto* word = std::get_if<detail::WordField*>(&value))
      return choice(label, (*word)->index, (*word)->words);
    if (auto* large = std::get_if<std::uint64_t*>(&value)) return whole_number(label, **large);
    if (auto* handle = std::get_if<detail::HandleField*>(&value)) {
      if (const std::string summary = summary_of(**handle); !summary.empty()) fact(label, summary);
      return false;
    }
    FieldNumbers numbers(value);
    const std::string_view unit = std::holds_alternative<Angle*>(value)     ? "°"
                                  : std::holds_alternative<Seconds*>(value) ? "s"
                                                                            : field.unit;
    const double size = std::hypot(numbers.values[0], numbers.values[1], numbers.values[2]);
    const bool edited =
        numbers.count == 1
            ? number_row(label, numbers.values[0], field, unit)
            : drag(label, numbers.all(), std::clamp<float>(size * 0.002, 0.002, 1), "%.3f");
    if (!edited) return false;
    numbers.write_to(value);
    if (field.slider > 0 && !ImGui::GetIO().WantTextInput) detail::clamp_field(value, field);
    return true;
  }

  std::optional<std::string_view> group_;
  std::optional<std::size_t> closed_at_;  // The depth of a section that is folded.
  bool ticked_ = false;                   // The member's row has begun with a tick box.
  bool switched_on_ = false;
};

}  // namespace

bool field_rows(detail::Described subject, std::optional<std::string_view> group) {
  FieldRows rows(group);
  rows.walk(subject);
  return rows.changed;
}

}  // namespace gnomon::debug
