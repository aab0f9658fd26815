#pragma once

#include "load_context.hpp"

namespace gnomon::document {

/// Reads values from JSON. A member that nothing asks for is a warning, since it may be a slip.
class FieldReader final : public Fields {
 public:
  explicit FieldReader(LoadContext& context) : context_(context) {}

  /// What `json` lacks stays as it is. `others` are members that the caller reads itself.
  template <class T>
  void read(Json json, T& value, std::initializer_list<std::string_view> others = {}) {
    if (!json) return;
    open_ = {{json, others}};
    transfer(value);
  }
  void read(Json json, const detail::ComponentType& type, Node node);
  /// Only warns of the members that are not among `known`.
  void check_members(Json json, std::initializer_list<std::string_view> known);

  bool loading() const override { return true; }

 private:
  struct Place {
    Json json;
    std::vector<std::string_view> asked;
  };

  Json here() const { return open_.back().json; }

  bool enter(std::string_view member, const void* address, const FieldOptions* options) override;
  void enter(std::size_t item) override { open_.push_back({here().item(item)}); }
  void leave() override { open_.pop_back(); }
  void close_object() override;
  std::size_t open_list(std::size_t length, bool fixed) override;
  bool has_value(bool /*in_memory*/) override { return static_cast<bool>(here()); }
  void visit(detail::FieldValue value) override;

  void take(detail::WordField& word);
  void take(detail::IntegerField& integer);
  void take(detail::HandleField& handle);
  void take(bool& value) { value = here().flag(value); }
  void take(std::uint64_t& value);
  void take(float& value);
  void take(double& value);
  void take(std::string& value);
  void take(Color& value);

  LoadContext& context_;
  std::vector<Place> open_;
  bool in_component_ = false;
};

}  // namespace gnomon::document
