#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "books/book/walk.hpp"

namespace fourfold::core {

/// One of the three books of Markus Thill's BitBully. They have no header: the size tells which.
struct BitBullyKind {
  std::string_view name;
  int ply;
  bool weak;
  int record_bytes;
  std::size_t records;
};

constexpr BitBullyKind kBitBully8{"bitbully-8", 8, true, 3, 34515};
constexpr BitBullyKind kBitBully12{"bitbully-12", 12, true, 4, 1735945};
constexpr BitBullyKind kBitBully12Distances{"bitbully-12-distances", 12, false, 5, 4200899};

bool looks_like_bitbully_book(std::string_view bytes);
std::unique_ptr<Book> open_bitbully_book(std::unique_ptr<FileContents> file);

/// `level` must be the whole of that kind's ply on 7x6, with every score.
std::string encode_bitbully_book(const BitBullyKind& kind, const Level& level);

}  // namespace fourfold::core
