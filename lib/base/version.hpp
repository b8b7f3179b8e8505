#pragma once

namespace fourfold {

/// Such as "0.1.0".
const char* version();

}  // namespace fourfold
