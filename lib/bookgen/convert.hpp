#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "book/walk.hpp"

namespace fourfold {

/// The names that `convert_book` takes.
const std::vector<std::string>& conversion_formats();

/// Writes a book in another format, and returns what the result lacks, a sentence each. Throws
/// InputError if the book cannot supply what the format must hold.
std::vector<std::string> convert_book(const Book& book, std::string_view format,
                                      const std::function<void(std::string_view)>& write,
                                      const Resources& resources);

/// Writes a `position score` line for each unfinished position of the book, up to mirror image.
void dump_book(const Book& book, bool zero_based,
               const std::function<void(std::string_view)>& write, const Resources& resources);

}  // namespace fourfold
