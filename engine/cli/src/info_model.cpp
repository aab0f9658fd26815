#include <nlohmann/json.hpp>

#include "gnomon/core/error.hpp"

#include "commands.hpp"

namespace gnomon::cli {

nlohmann::ordered_json describe_model(const std::filesystem::path& /*file*/) { throw Error("this command is not built yet"); }

}  // namespace gnomon::cli
