#pragma once

#define FOURFOLD_EXPORT __attribute__((visibility("default")))
