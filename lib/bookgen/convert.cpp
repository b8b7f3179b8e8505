#include "bookgen/convert.hpp"

#include <fmt/core.h>

#include "book/bitbully.hpp"
#include "book/entries.hpp"
#include "book/pons.hpp"
#include "book/writer.hpp"
#include "notation/moves.hpp"
#include "notation/outcome.hpp"

namespace fourfold {
namespace {

using Write = std::function<void(std::string_view)>;
using Losses = std::vector<std::string>;

void write_rows(const Book& book, bool zero_based, std::string text, const Write& write,
                const Resources& resources,
                const std::function<std::string(const std::string& position, int score)>& row) {
  for_each_entry(book, resources, [&](const Position& position, int score) {
    text += row(format_position(position, zero_based), score);
    if (text.size() >= 64 * kKiB) write(std::exchange(text, {}));
  });
  write(text);
}

Losses to_table(const Book& book, bool as_csv, const Write& write, const Resources& resources) {
  const bool weak = book.info().coverage.weak;
  const char* column = weak ? "outcome" : "score";
  write_rows(
      book, false, as_csv ? fmt::format("position,{}\n", column) : "", write, resources,
      [&](const std::string& position, int score) {
        const std::string value = weak ? std::string(outcome_name(score)) : std::to_string(score);
        if (as_csv) {
          return fmt::format("{0}{1}{0},{2}\n", position.find(',') == std::string::npos ? "" : "\"",
                             position, value);
        }
        return fmt::format("{{\"position\":\"{0}\",\"{1}\":{2}{3}{2}}}\n", position, column,
                           weak ? "\"" : "", value);
      });
  return {"a position and its mirror image share one row, and there are no checksums"};
}

Losses to_ours(const Book& book, const Write& write, const Resources& resources) {
  const BookInfo& info = book.info();
  std::vector<Level> levels = read_levels(book, info.coverage.ply, resources);
  back_up(levels, info.coverage.weak, resources);
  write(encode_book(info.coverage, levels, info.imported ? Origin::kImported : Origin::kSolved,
                    resources));
  if (info.complete) return {};
  return {"positions that the source lacks and minimax cannot supply are still missing"};
}

Losses to_pons(const Book& book, const Write& write, const Resources& resources) {
  if (book.info().coverage.weak) {
    throw InputError("Pons's format holds exact scores, and this book has only outcomes");
  }
  std::vector<Level> levels = read_levels(book, book.deepest_ply(), resources);
  back_up(levels, false, resources);
  const PonsBook result = encode_pons_book(book.board(), levels);
  write(result.bytes);
  return {fmt::format("{} of {} positions lost their slot to another, and will be searched instead",
                      result.crowded_out, result.kept + result.crowded_out),
          "wins in one are left out, and there are no checksums"};
}

const BitBullyKind& bitbully_kind(const Coverage& coverage, std::string_view format) {
  for (const BitBullyKind* kind : {&kBitBully8, &kBitBully12, &kBitBully12Distances}) {
    if (kind->name == format) return *kind;
  }
  if (coverage.ply < kBitBully12.ply) return kBitBully8;
  return coverage.weak ? kBitBully12 : kBitBully12Distances;
}

Losses to_bitbully(const Book& book, std::string_view format, const Write& write,
                   const Resources& resources) {
  const BookInfo& info = book.info();
  const BitBullyKind& kind = bitbully_kind(info.coverage, format);
  if (info.coverage.root != Position() || info.coverage.ply < kind.ply || !info.complete ||
      (info.coverage.weak && !kind.weak)) {
    throw InputError(fmt::format(
        "a {} book needs {} of every 7x6 position of {} stones, since BitBully takes a missing "
        "one for a win; {} lacks that",
        kind.name, kind.weak ? "the outcome" : "the exact score", kind.ply, info.name));
  }
  std::vector<Level> levels = read_levels(book, std::max(kind.ply, info.first_ply), resources);
  back_up(levels, info.coverage.weak, resources);
  write(encode_bitbully_book(kind, levels[kind.ply]));
  Losses losses{fmt::format("only ply {} is kept, and there are no checksums", kind.ply)};
  if (kind.weak && !info.coverage.weak) losses.emplace_back("scores become win, draw or loss");
  return losses;
}

}  // namespace

const std::vector<std::string>& conversion_formats() {
  static const std::vector<std::string> formats{"fourfold",
                                                "pons",
                                                "bitbully",
                                                std::string(kBitBully8.name),
                                                std::string(kBitBully12.name),
                                                std::string(kBitBully12Distances.name),
                                                "csv",
                                                "jsonl"};
  return formats;
}

Losses convert_book(const Book& book, std::string_view format, const Write& write,
                    const Resources& resources) {
  if (format == "csv" || format == "jsonl")
    return to_table(book, format == "csv", write, resources);
  if (format == "pons") return to_pons(book, write, resources);
  if (format.starts_with("bitbully")) return to_bitbully(book, format, write, resources);
  return to_ours(book, write, resources);
}

void dump_book(const Book& book, bool zero_based, const Write& write, const Resources& resources) {
  write_rows(book, zero_based, book.info().coverage.weak ? "# weak\n" : "", write, resources,
             [](const std::string& position, int score) {
               return fmt::format("{} {}\n", position, score);
             });
}

}  // namespace fourfold
