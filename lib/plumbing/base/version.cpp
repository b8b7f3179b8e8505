#include "plumbing/base/version.hpp"

const char* fourfold::core::version() { return FOURFOLD_VERSION; }
