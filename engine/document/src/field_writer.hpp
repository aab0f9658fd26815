#pragma once

#include <functional>

#include "gnomon/document/fields.hpp"
#include "gnomon/io/internal/json.hpp"

namespace gnomon::document {

using detail::JsonValue;
using Handle = detail::FieldHandle;

/// Turns values into JSON.
class FieldWriter final : public Fields {
 public:
  /// Gives the id under which the file holds what a handle refers to, or "" if it cannot.
  using IdOf = std::function<std::string(const Handle&)>;

  explicit FieldWriter(IdOf id_of = {}) : id_of_(std::move(id_of)) {}

  /// With `only`, the members that are not among those are left out.
  template <class T>
  JsonValue write(const T& value, const std::vector<std::string>* only = nullptr) {
    only_ = only;
    return produce([&] { transfer(const_cast<T&>(value)); });
  }
  JsonValue write(const detail::ComponentType& type, const void* component,
                  const std::vector<std::string>* only = nullptr);

  bool loading() const override { return false; }

 private:
  JsonValue produce(const std::function<void()>& describe);

  bool enter(std::string_view member) override;
  void enter(std::size_t item) override;
  void leave() override { open_.pop_back(); }
  void open_object() override { open_.back()->content = JsonValue::Object(); }
  void close_object() override {}
  std::size_t open_list(std::size_t length, bool fixed) override;
  bool has_value(bool in_memory) override { return in_memory; }
  std::size_t word(std::size_t index, std::span<const std::string_view> words) override;
  void integer(std::int64_t& value, std::int64_t least, std::int64_t most) override;
  void handle(Handle& value) override;
  void plain(bool& value) override { open_.back()->content = value; }
  void plain(std::uint64_t& value) override;
  void plain(float& value) override;
  void plain(double& value) override;
  void plain(std::string& value) override;
  void plain(Angle& value) override;
  void plain(Color& value) override;

  IdOf id_of_;
  std::vector<JsonValue*> open_;
  const std::vector<std::string>* only_ = nullptr;
  bool in_component_ = false;
};

/// Appends a member to an object, which `object` becomes if it is null.
void add_member(JsonValue& object, std::string_view key, JsonValue value);

}  // namespace gnomon::document
