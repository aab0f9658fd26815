#pragma once

#include <array>
#include <string>
#include <vector>

#include "gnomon/core/fields.hpp"

// What works on any described struct in memory. Scene files have visitors of their own.
namespace gnomon::detail {

/// The base of visitors that need a member's path or options.
class FieldWalker : public Fields {
 public:
  void walk(Described subject);
  bool loading() const final { return false; }

 protected:
  struct Step {
    std::string_view name;  ///< Empty for an item of a list.
    std::size_t item;
    const void* address;
    const FieldOptions* options;  ///< Null if the description gives none. Items have their list's.
    bool optional;                ///< It is a std::optional.
  };

  ~FieldWalker() = default;

  /// From the top down to the current member.
  std::span<const Step> steps() const { return {steps_.data(), depth_}; }
  const FieldOptions& options() const;
  /// As in C++: "shadows.splits[1]".
  std::string path() const;
  /// From the start of the struct, if `address` lies within it.
  std::optional<std::size_t> offset_of(const void* address) const;

  bool enter(std::string_view member, const void* address, const FieldOptions* options) override;
  void enter(std::size_t item) override;
  void leave() override { --depth_; }
  std::size_t open_list(std::size_t length, bool fixed) override;
  bool has_value(bool in_memory) override;

 private:
  Described subject_;
  std::array<Step, 16> steps_;  // What lies deeper is passed over.
  std::size_t depth_ = 0;
};

/// The numbers of a value in the order of its constructor, with an Angle in degrees. There are none
/// for what is no number or vector.
struct FieldNumbers {
  explicit FieldNumbers(FieldValue value);
  void write_to(FieldValue value) const;

  std::span<double> all() { return {values.data(), count}; }

  std::array<double, 4> values{};
  std::size_t count = 0;
};

/// Brings a value that is outside its range to the nearest one within.
void clamp_field(FieldValue value, const FieldOptions& options);
void clamp_fields(Described subject);

/// Throws an Error that names the first member out of range, after `prefix`. Members without
/// options must be finite.
void validate_fields(Described subject, std::string_view prefix);

/// The words of the enum at `path`.
std::vector<std::string> words_of(Described subject, std::string_view path);

/// As it is written in C++.
std::string type_name(const std::type_info& type);

}  // namespace gnomon::detail
