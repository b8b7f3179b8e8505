#include "interfaces/server/service.hpp"

namespace fourfold::core {
namespace {

std::string type_of_file(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "application/json";
}

}  // namespace

Routes file_routes() {
  Routes routes;
  const auto add_file = [&](const std::string& name, std::string_view text) {
    const auto answer = [name, text](const HttpRequest& /*request*/) {
      return HttpReply{std::string(text), type_of_file(name)};
    };
    routes[name == "index.html" ? "/" : '/' + name] = {"GET", answer, true};
  };
#include "built_in_files.inc"
  return routes;
}

}  // namespace fourfold::core
