#include "gnomon/core/internal/field_walker.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>

#include <fmt/format.h>
#include <glm/ext/quaternion_geometric.hpp>

#include "gnomon/core/internal/require.hpp"

#ifdef __GNUC__
#include <cxxabi.h>
#endif

namespace gnomon::detail {
namespace {

/// Calls `each` with a reference to each number of a value.
template <class T, class Each>
void for_each_number(T& value, const Each& each) {
  if constexpr (std::is_floating_point_v<T>) {
    each(value);
  } else if constexpr (std::is_same_v<T, IntegerField>) {
    each(value.value);
  } else if constexpr (std::is_same_v<T, Color>) {
    for (float* part : {&value.r, &value.g, &value.b, &value.a}) each(*part);
  } else if constexpr (std::is_same_v<T, Quat>) {
    for (float* part : {&value.w, &value.x, &value.y, &value.z}) each(*part);
  } else if constexpr (std::is_same_v<T, Rect>) {
    for (float* part : {&value.x, &value.y, &value.width, &value.height}) each(*part);
  } else if constexpr (requires { T::length(); }) {
    for (int i = 0; i < T::length(); ++i) each(value[i]);
  }
}

bool is_within(double number, const FieldOptions& range) {
  return (range.above_min ? number > range.min : number >= range.min) && number <= range.max;
}

bool is_within(FieldValue value, const FieldOptions& range) {
  // Most members are of these two types, and every write of a light or a material comes here.
  if (std::holds_alternative<bool*>(value)) return true;
  if (auto* const* number = std::get_if<float*>(&value); number && is_within(**number, range))
    return true;
  FieldNumbers numbers(value);
  // A float of 0.1 is within a range that ends at the double 0.1.
  const bool narrow =
      !std::holds_alternative<double*>(value) && !std::holds_alternative<DVec3*>(value);
  return std::ranges::all_of(numbers.all(), [&](double number) {
    return is_within(number, range) ||
           (narrow && (number == static_cast<float>(range.max) ||
                       (number == static_cast<float>(range.min) && !range.above_min)));
  });
}

class Validator final : public FieldWalker {
 public:
  Validator(std::string_view prefix, bool all) : prefix_(prefix), all_(all) {}

 private:
  std::string name() const { return fmt::format("{}{}", prefix_, path()); }

  bool enter(std::string_view member, const void* address, const FieldOptions* given) override {
    return (given == nullptr || !given->validates_itself) &&
           FieldWalker::enter(member, address, given);
  }
  void enter(std::size_t item) override { FieldWalker::enter(item); }

  void visit(FieldValue value) override {
    if (!all_ && steps().back().options == nullptr) return;
    if (const auto* word = std::get_if<WordField*>(&value)) {
      const std::size_t count = (*word)->words.size();
      if ((*word)->index < count) return;
      require_between(name(), static_cast<int>((*word)->index), 0, static_cast<double>(count) - 1);
    } else if (const auto* color = std::get_if<Color*>(&value)) {
      const auto [r, g, b, a] = **color;
      if (!(std::min({r, g, b, a}) >= 0 && a <= 1 && std::isfinite(r + g + b + a)))
        require_color(name(), **color);
    } else if (const auto* turn = std::get_if<Quat*>(&value)) {
      const float length = glm::length(**turn);
      if (!std::isnormal(length)) require_positive("the length of " + name(), length);
    } else if (!is_within(value, options())) {
      const bool angle = std::holds_alternative<Angle*>(value);
      FieldNumbers numbers(value);
      for (const double number : numbers.all())
        refuse(name() + (angle ? ", in degrees," : ""), number);
    }
  }

  /// In the words that fit the range.
  void refuse(const std::string& setting, double number) const {
    const FieldOptions& range = options();
    const bool has_min = range.min > -largest_finite;
    if (range.above_min) require_above(setting, number, range.min);
    if (range.max != largest_finite) return require_between(setting, number, range.min, range.max);
    has_min ? require_at_least(setting, number, range.min) : require_finite(setting, number);
  }

  std::string_view prefix_;
  bool all_;
};

class Clamper final : public FieldWalker {
  void visit(FieldValue value) override {
    if (steps().back().options != nullptr) clamp_field(value, options());
  }
};

class WordFinder final : public FieldWalker {
 public:
  std::string_view wanted;
  std::vector<std::string> words;

 private:
  void visit(FieldValue value) override {
    const auto* word = std::get_if<WordField*>(&value);
    if (word != nullptr && path() == wanted) words = {(*word)->words.begin(), (*word)->words.end()};
  }
};

}  // namespace

void FieldWalker::walk(Described subject) {
  subject_ = subject;
  depth_ = 0;
  subject(*this);
}

const FieldOptions& FieldWalker::options() const {
  static constexpr FieldOptions none;
  return steps().back().options != nullptr ? *steps().back().options : none;
}

std::string FieldWalker::path() const {
  std::string text;
  std::string_view joint;
  for (const Step& step : steps()) {
    text += !step.name.empty() ? fmt::format("{}{}", joint, step.name)
                               : fmt::format("{}[{}]", joint == "->" ? ".value()" : "", step.item);
    joint = step.optional ? "->" : ".";
  }
  return text;
}

std::optional<std::size_t> FieldWalker::offset_of(const void* address) const {
  const std::size_t offset =
      reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(subject_.object);
  return offset < subject_.size ? std::optional(offset) : std::nullopt;
}

bool FieldWalker::enter(std::string_view member, const void* address, const FieldOptions* options) {
  if (depth_ == steps_.size()) return false;
  steps_[depth_++] = {member, 0, address, options, false};
  return true;
}

void FieldWalker::enter(std::size_t item) {
  steps_[depth_] = {{}, item, steps().back().address, steps().back().options, false};
  ++depth_;
}

std::size_t FieldWalker::open_list(std::size_t length, bool /*fixed*/) {
  return depth_ < steps_.size() ? length : 0;
}

bool FieldWalker::has_value(bool in_memory) {
  steps_[depth_ - 1].optional = !options().null_if_default;
  return in_memory;
}

FieldNumbers::FieldNumbers(FieldValue value) {
  const auto add = [&](auto number) { values[count++] = static_cast<double>(number); };
  if (auto* const* angle = std::get_if<Angle*>(&value)) add((*angle)->degrees());
  if (auto* const* time = std::get_if<Seconds*>(&value)) add((*time)->count());
  std::visit([&](auto* held) { for_each_number(*held, add); }, value);
}

void FieldNumbers::write_to(FieldValue value) const {
  if (auto* const* angle = std::get_if<Angle*>(&value)) **angle = degrees(values[0]);
  if (auto* const* time = std::get_if<Seconds*>(&value)) **time = Seconds(values[0]);
  const double* next = values.data();
  const auto take = [&]<class Number>(Number& number) { number = static_cast<Number>(*next++); };
  std::visit([&](auto* held) { for_each_number(*held, take); }, value);
}

void clamp_field(FieldValue value, const FieldOptions& options) {
  if (is_within(value, options)) return;
  const double least =
      options.above_min ? options.min + 1e-6 * std::max(std::abs(options.min), 1.0) : options.min;
  FieldNumbers numbers(value);
  for (double& number : numbers.all()) {
    if (!is_within(number, options)) number = number > options.max ? options.max : least;
  }
  numbers.write_to(value);
  // An Angle holds radians, which may round to just past the degrees that it was given.
  if (auto* const* angle = std::get_if<Angle*>(&value); angle && !is_within(value, options)) {
    const bool over = (*angle)->degrees() > options.max;
    **angle = radians(std::nextafter((*angle)->radians(), over ? -HUGE_VALF : HUGE_VALF));
  }
}

void clamp_fields(Described subject) { Clamper().walk(subject); }

void validate_fields(Described subject, std::string_view prefix) {
  Validator(prefix, true).walk(subject);
}

void validate_ranges(Described subject) { Validator("", false).walk(subject); }

std::vector<std::string> words_of(Described subject, std::string_view path) {
  WordFinder finder;
  finder.wanted = path;
  finder.walk(subject);
  return finder.words;
}

std::string type_name(const std::type_info& type) {
#ifdef __GNUC__
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), std::free);
  if (name) return name.get();
#endif
  return type.name();
}

}  // namespace gnomon::detail
