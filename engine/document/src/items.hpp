#pragma once

#include "load_context.hpp"
#include "save_context.hpp"

namespace gnomon::document {

/// Gives ids to the nodes that the item and all below it follow. Call it before nodes are saved.
void name_followed_nodes(const Item& item, SaveContext& context);
/// The overlay's root item, with all below it.
JsonValue save_items(const Overlay& overlay, SaveContext& context);

/// Items load before nodes. These follow one, and have the reference to it.
using Followers = std::vector<std::pair<Item, Json>>;
Followers load_items(Json root, Overlay& overlay, LoadContext& context);
void find_followed_nodes(const Followers& followers, const LoadContext& context);

}  // namespace gnomon::document
