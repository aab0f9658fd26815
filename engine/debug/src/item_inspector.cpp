#include "item_inspector.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "gnomon/document/internal/followed_point.hpp"
#include "gnomon/overlay/internal/descriptions.hpp"

#include "field_rows.hpp"
#include "widgets.hpp"

namespace gnomon::debug {
namespace {

struct ListedItem {
  Item item;
  std::size_t depth;
};

void list_items(const Item& parent, std::size_t depth, std::vector<ListedItem>& all) {
  for (const Item& child : parent.children()) {
    all.push_back({child, depth});
    list_items(child, depth + 1, all);
  }
}

const char* kind_of_item(const Item& item) {
  constexpr std::array kinds{"Group", "Box",    "Text",         "Shape",     "Marks",     "Picture",
                             "SVG",   "Lottie", "Baked Lottie", "Baked SVG", "Text field"};
  static_assert(kinds.size() == std::variant_size_v<ItemContent>);
  return kinds[item.content().index()];
}

void item_tree(const Overlay& overlay, Item& selected) {
  std::vector<ListedItem> all;
  list_items(overlay.root(), 0, all);
  const float lines = std::clamp(static_cast<float>(all.size()), 1.0F, 10.0F);
  if (ImGui::BeginChild("items", {0, lines * ImGui::GetTextLineHeightWithSpacing()})) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(all.size()));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        const Item& item = all[i].item;
        const std::string name = item.options().name;
        const std::string line =
            fmt::format("{}{}{}{}{}", std::string(2 * all[i].depth, ' '), kind_of_item(item),
                        name.empty() ? "" : ": ", name, item == overlay.focus() ? " (focus)" : "");
        if (list_entry(i, line, item == selected)) selected = item;
      }
    }
  }
  ImGui::EndChild();
}

template <class Content>
void content_section(Editor& editor, const Item& item) {
  ItemContent content = item.content();
  const auto* held = std::get_if<Content>(&content);
  if (held == nullptr) return;
  ImGui::PushID("Content");
  if (section("Content") && field_rows(detail::described(*held))) {
    editor.attempt([&] { item.set_content(content); });
  }
  ImGui::PopID();
}

void following_section(const Item& item) {
  const std::optional<detail::Pin>& pin = detail::read_pin(item);
  if (!pin || !section("Follows")) return;
  const auto& [node, point] = detail::FollowedPoint::of(*pin);
  fact("Node", node ? node.path() : "gone");
  fact("Point", fmt::format("{:g}, {:g}, {:g}", point.x, point.y, point.z));
  if (pin->priority) fact("Priority", fmt::format("{:g}", *pin->priority));
}

}  // namespace

void show_item_inspector(Editor& editor, const Overlay& overlay, Item& selected) {
  item_tree(overlay, selected);
  if (!selected) return;
  content_section<Box>(editor, selected);
  content_section<Text>(editor, selected);
  content_section<TextField>(editor, selected);
  following_section(selected);
  ItemOptions options = selected.options();
  if (section("Options") && field_rows(detail::described(options))) {
    editor.attempt([&] { selected.set_options(options); });
  }
}

}  // namespace gnomon::debug
