#pragma once

namespace fourfold::core {

/// Such as "0.1.0".
const char* version();

}  // namespace fourfold::core
