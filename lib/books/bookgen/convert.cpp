#include "books/bookgen/convert.hpp"

#include "books/book/c_header.hpp"
#include "books/book/choose_strategy.hpp"
#include "books/book/entries.hpp"
#include "books/book/pons.hpp"
#include "books/book/writer.hpp"
#include "game/notation/moves.hpp"
#include "game/notation/outcome.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

/// A book with fewer plies, or with outcomes for scores.
class CutBook final : public Book {
 public:
  CutBook(const Book& whole, const Conversion& conversion)
      : Book(cut_info(whole.info(), conversion)), whole_(whole) {}

  [[nodiscard]] Bounds probe(const Position& position) const override {
    if (position.stones() > deepest_ply()) return {};
    const Bounds known = whole_.probe(position);
    return info().coverage.weak && known.is_exact() ? Bounds::of_outcome(known.lower) : known;
  }

 private:
  static BookInfo cut_info(BookInfo info, const Conversion& conversion) {
    info.coverage = info.coverage.up_to(conversion.ply.value_or(info.coverage.ply));
    info.coverage.weak = info.coverage.weak || conversion.weak;
    info.sections.clear();
    return info;
  }

  const Book& whole_;
};

void require_depth(const Coverage& coverage, const Conversion& conversion) {
  if (std::min(conversion.ply.value_or(0), coverage.board().cells()) <= coverage.ply) return;
  throw InputError(
      fmt::format("the source ends at ply {}, and converting cannot make it deeper", coverage.ply));
}

bool is_strategy_format(std::string_view format) { return format == "strategy" || format == "c"; }

void write_rows(const Book& book, bool zero_based, std::string text, const Write& write,
                const Resources& resources,
                const std::function<std::string(const std::string& position, int score)>& row) {
  for_each_entry(book, resources, [&](const Position& position, int score) {
    const auto line = find_line(book.info().coverage, position);
    text += row(line ? format_moves(*line, book.board(), zero_based)
                     : format_position(position, zero_based),
                score);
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

/// The book in our format, with all that minimax can add.
std::string fill_in(const Book& book, const Resources& resources) {
  const BookInfo& info = book.info();
  std::vector<Level> levels = read_levels(book, info.coverage.ply, resources);
  back_up(levels, info.coverage.weak, resources);
  return encode_book(info.coverage, levels, info.imported ? Origin::kImported : Origin::kSolved,
                     resources, {&book});
}

Losses to_ours(const Book& book, const Write& write, const Resources& resources) {
  write(fill_in(book, resources));
  if (book.info().complete) return {};
  return {"positions that the source lacks and minimax cannot supply are still missing"};
}

Losses to_pons(const Book& book, const Write& write, const Resources& resources) {
  if (!book.board().has_usual_lines()) throw InputError("Pons's format is for four in a row");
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
  if (book.board() != Board() || !info.coverage.is_whole() || info.coverage.ply < kind.ply ||
      !info.complete || (info.coverage.weak && !kind.weak)) {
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

Losses write_as(const Book& book, const Conversion& conversion, const Write& write,
                const Resources& resources) {
  const std::string_view format = conversion.format;
  if (format == "csv" || format == "jsonl")
    return to_table(book, format == "csv", write, resources);
  if (format == "pons") return to_pons(book, write, resources);
  if (format.starts_with("bitbully")) return to_bitbully(book, format, write, resources);
  if (!is_strategy_format(format)) return to_ours(book, write, resources);
  const Strategy strategy =
      choose_strategy(book, conversion.sides.value_or(Sides::kBoth), resources);
  convert_strategy(strategy, {conversion.format}, write);
  return {fmt::format("all scores, and all but {} moves for {}", strategy.size(),
                      describe(strategy.sides()))};
}

}  // namespace

Losses convert_book(const Book& book, const Conversion& conversion, const Write& write,
                    const Resources& resources) {
  const BookInfo& info = book.info();
  require_depth(info.coverage, conversion);
  const bool is_cut = conversion.ply.value_or(info.coverage.ply) < info.coverage.ply ||
                      (conversion.weak && !info.coverage.weak);
  if (info.cost > 0 && (is_cut || (conversion.format != "csv" && conversion.format != "jsonl")))
    throw InputError(info.name + " is a book by cost, which converts only to csv or jsonl, uncut");
  if (!is_cut && !is_strategy_format(conversion.format))
    return write_as(book, conversion, write, resources);

  // Other tools leave out what minimax can supply, and those may be the plies that are wanted.
  std::unique_ptr<Book> filled_in;
  if (!info.complete || info.first_ply > info.coverage.first_ply())
    filled_in = open_book(std::make_unique<FileContents>(info.name, fill_in(book, resources)));
  return write_as(CutBook(filled_in ? *filled_in : book, conversion), conversion, write, resources);
}

Losses convert_strategy(const Strategy& strategy, const Conversion& conversion,
                        const Write& write) {
  if (!is_strategy_format(conversion.format) || (conversion.weak && !strategy.coverage().weak))
    throw InputError(
        "that conversion needs scores, and a strategy has only moves; convert its book instead");
  require_depth(strategy.coverage(), conversion);
  const Strategy kept = strategy.cut_down(conversion.sides.value_or(strategy.sides()),
                                          conversion.ply.value_or(strategy.coverage().ply));
  write(conversion.format == "c" ? encode_c_header(kept) : kept.encode());
  return {};
}

void dump_book(const Book& book, bool zero_based, const Write& write, const Resources& resources) {
  write_rows(book, zero_based, book.info().coverage.weak ? "# weak\n" : "", write, resources,
             [](const std::string& position, int score) {
               return fmt::format("{} {}\n", position, score);
             });
}

void dump_strategy(const Strategy& strategy, bool zero_based, const Write& write) {
  const Board board = strategy.coverage().board();
  std::string text = "# strategy: each position, and the column to play\n";
  for (const Position& stored : strategy.positions()) {
    const auto line = find_line(strategy.coverage(), stored);
    const int column = strategy.move(line ? Position(board, *line) : stored).value();
    text += fmt::format(
        "{} {}\n",
        line ? format_moves(*line, board, zero_based) : format_position(stored, zero_based),
        zero_based ? column : column + 1);
  }
  write(text);
}

}  // namespace fourfold::core
