#pragma once

#include <nlohmann/json.hpp>

namespace fuseloop {

using Json = nlohmann::ordered_json;

/// Indented, with a final line end. A file's name need not be valid UTF-8, but the result is.
inline std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace fuseloop
