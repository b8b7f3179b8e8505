#include "interfaces/routes/route.hpp"

#include "files/formats/json.hpp"

namespace fourfold::core {

HttpError current_error() try { throw; } catch (const HttpError& error) {
  return error;
} catch (const InputError& error) {
  return {kHttpBadRequest, error.what()};
} catch (const std::exception& error) {
  return {kHttpFailed, error.what()};
}

std::string HttpError::json() const { return to_json(object_of({cell("error", what())})); }

}  // namespace fourfold::core
