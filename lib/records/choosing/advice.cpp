#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"
#include "records/choosing/trial.hpp"
#include "streams/json.hpp"

namespace fourfold::core {
namespace {

using Path = std::vector<std::string>;

/// The keys that lead to the first board or long list of moves, with `*` where there are several.
std::optional<Path> find_path(const Cell& value, const ReadOptions& options) {
  constexpr std::size_t kMostTried = 40;
  const bool is_long = value.is_text()
                           ? value.text.size() >= 7
                           : std::ssize(value.spelling()) > options.dialect.board.cells();
  if (!value.is_object() && is_long && holds_position(value, false, options)) return Path();
  std::optional<Path> first;
  for (const Cell& item :
       std::span(value.items)
           .first(std::min(value.items.size(), value.is_list() ? 2 : kMostTried))) {
    auto path = item.kind == Cell::Kind::kNumber ? std::nullopt : find_path(item, options);
    if (!path) continue;
    if (first && !path->empty() &&
        std::equal(path->begin(), path->end(), first->begin() + 1, first->end()))
      first->front() = "*";
    if (first) continue;
    path->insert(path->begin(), value.is_list() ? "*" : item.name);
    first = std::move(path);
  }
  return first;
}

std::optional<Path> find_json_path(Input& input, const ReadOptions& options) {
  input.lines.restart(true);
  for (auto line = input.lines.look(0);
       line && (is_blank_line(*line) || starts_like_comment(*line)); line = input.lines.look(0))
    input.lines.skip(1);
  return find_path(look_at_json(input.lines, 0, false).value, options);
}

}  // namespace

std::optional<std::string> advise(Input& input, const Trial& usual, const RowSample& sample,
                                  const ReadOptions& options) {
  const Layout& layout = usual.layout;
  const BoardSize board = options.dialect.board;
  if (options.notation_is_given || layout.characters || sample.empty()) return std::nullopt;
  const auto attempt = [&](const char* words,
                           const ReadOptions& other) -> std::optional<std::string> {
    try {
      const Trial trial = choose_column(layout.framing, sample, other);
      // Small numbers fit as bitboards by chance.
      const bool is_better =
          trial.fits > usual.fits || (trial.fits == usual.fits && trial.longest > 7);
      if (is_better && trial.fits > 0 && 10 * trial.fits >= 9 * trial.rows &&
          trial.boards + trial.longest > 4 &&
          (trial.rows > 1 || other.layout.notation < Notation::kKey ||
           sample[0].kind != CellRow::Kind::kLine))
        return options.offer(words, trial.layout, layout);
    } catch (const InputError&) {
      // It is no better.
    }
    return std::nullopt;
  };
  ReadOptions other = options;
  other.column = "";
  other.layout.notation = Notation::kBitboards;
  if (auto advice = usual.boards == 0
                        ? attempt("as the bits of the mover's stones and of all stones", other)
                        : std::nullopt)
    return advice;
  if (usual.fits_most()) return std::nullopt;

  other.column = options.column;
  for (const auto& [notation, words] :
       {std::pair{Notation::kKey, "as keys"},
        {Notation::kPonsKey, "as Pons's keys"},
        {Notation::kDigitsAndLetters, "as moves with letters for the columns past 9"}}) {
    other.layout.notation = notation;
    if (auto advice = attempt(words, other)) return advice;
  }
  other.layout.notation = Notation::kUsual;
  RowParts parts;
  parts.gather(sample[0], layout, board);
  const auto length = static_cast<int>(parts.text.whole.size());
  for (const int start : {1, length - board.cells() + 1}) {
    other.layout.characters = {start, start + board.cells() - 1};
    if (auto advice = length > board.cells() && length < board.cells() + 20
                          ? attempt("as boards with a label joined to each", other)
                          : std::nullopt)
      return advice;
  }
  const auto path = layout.framing.is_json() ? find_json_path(input, options) : std::nullopt;
  if (!path || path->empty() || usual.fits > 0) return std::nullopt;
  Layout nested = layout;
  nested.columns = {{fmt::to_string(fmt::join(*path, "."))}};
  return options.offer("from deeper down", nested, layout);
}

}  // namespace fourfold::core
