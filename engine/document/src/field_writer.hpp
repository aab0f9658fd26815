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

  bool enter(std::string_view member, const void* address, const FieldOptions* options) override;
  void enter(std::size_t item) override;
  void leave() override { open_.pop_back(); }
  void open_object() override { open_.back()->content = JsonValue::Object(); }
  std::size_t open_list(std::size_t length, bool fixed) override;
  void visit(detail::FieldValue value) override;

  void put(detail::WordField& word);
  void put(detail::IntegerField& integer) { open_.back()->content = integer.value; }
  void put(detail::HandleField& handle);
  void put(bool& value) { open_.back()->content = value; }
  void put(std::uint64_t& value);
  void put(float& value);
  void put(double& value);
  void put(std::string& value);
  void put(Angle& value);
  void put(Seconds& value);
  void put(Color& value);

  IdOf id_of_;
  std::vector<JsonValue*> open_;
  const std::vector<std::string>* only_ = nullptr;
  bool in_component_ = false;
};

/// Appends a member to an object, which `object` becomes if it is null.
void add_member(JsonValue& object, std::string_view key, JsonValue value);

}  // namespace gnomon::document
