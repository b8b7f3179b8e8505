#include "files/records/choosing/evidence.hpp"
#include "files/records/choosing/trial.hpp"
#include "files/records/decoder.hpp"
#include "game/notation/boards.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

/// The keys, each after a dot, that lead to the first board or long list of moves.
std::optional<std::string> find_path(const Cell& value, const ReadOptions& options) {
  const bool is_long =
      std::ssize(value.spelling()) > (value.is_text() ? 6 : options.dialect.board.cells());
  if (!value.is_object() && is_long && Trial(value, false, options).fits_all()) return "";
  std::optional<std::string> key;
  std::string rest;
  for (const Cell& item :
       std::span(value.items)
           .first(std::min<std::size_t>(value.items.size(), value.is_list() ? 2 : 40))) {
    const auto path = find_path(item, options);
    if (key && path == rest && !rest.empty()) key = "*";
    if (!key && path) std::tie(key, rest) = std::pair(value.is_list() ? "*" : item.name, *path);
  }
  return key ? std::optional('.' + *key + rest) : std::nullopt;
}

/// Equal lines of 0, 1 and 2 are legal moves from 0, but more likely the grids of another board.
bool are_other_grids(const RowSample& sample) {
  const auto text = [](const CellRow& row) {
    return row.kind == CellRow::Kind::kLine ? row.cells[0].text : "";
  };
  const std::string first = text(sample[0]);
  const auto is_alike = [&](const std::string& line) {
    return line.size() == first.size() && line.find_first_not_of("012 ,") == kNoPlace;
  };
  return std::min(std::ssize(sample), std::ssize(first)) >= Board::kMinSide &&
         first.find('0') != kNoPlace && std::ranges::all_of(sample, is_alike, text);
}

}  // namespace

void refuse_unusual(Input& input, const Trial& usual, const RowSample& sample,
                    const ReadOptions& options) {
  const Layout& layout = usual.layout;
  const Board board = options.dialect.board;
  if (options.notation_is_given || layout.characters || sample.empty()) return;
  if (!options.dialect.zero_based && !options.one_based && usual.boards == 0 &&
      are_other_grids(sample))
    throw LayoutError(sample[0].line, {"the lines look like grids, but not of " + board.size_name(),
                                       kOtherBoardSize});

  const auto worst_row = std::ranges::min_element(usual.stones) - usual.stones.begin();
  RowParts worst;
  worst.gather(sample[worst_row], layout, board);
  const auto refuse = [&](const char* words, const Layout& other) {
    Record record;
    decode(worst, layout, {options.dialect, false}, record);
    throw LayoutError(record.line,
                      {(record.error.empty() ? "these may be no moves" : record.error) + "; " +
                       options.offer(words, other, layout)});
  };
  const auto attempt = [&](const char* words, Notation notation,
                           std::optional<std::pair<int, int>> characters = {}) {
    ReadOptions other = options;
    other.layout.notation = notation;
    other.layout.characters = characters;
    if (notation == Notation::kBitboards) other.column = "";
    std::optional<Trial> trial;
    try {
      trial = choose_column(layout.framing, sample, other);
    } catch (const InputError&) {
      return;
    }
    // Small numbers fit by chance.
    if (trial->longest > (trial->fits > usual.fits ? 4 : 7) && trial->fits >= usual.fits &&
        10 * trial->fits >= 9 * trial->rows)
      refuse(words, trial->layout);
  };
  // On a line, a second bitboard would never have passed for a score.
  if (usual.boards == 0 && !(usual.fits_all() && layout.framing.format == InputFormat::kLines))
    attempt("as the bits of the mover's stones and of all stones", Notation::kBitboards);
  if (usual.fits_most()) return;
  // One line of illegal moves is a key now and then.
  if (sample.size() > 1 || sample[0].kind != CellRow::Kind::kLine) {
    attempt("as keys", Notation::kKey);
    attempt("as Pons's keys", Notation::kPonsKey);
  }
  if (board.width() > 9)
    attempt("as moves with letters for the columns past 9", Notation::kDigitsAndLetters);
  const int extra = static_cast<int>(worst.text.whole.size()) - board.cells();
  for (const int skipped : {0, extra}) {
    if (extra > 0 && extra < 20)
      attempt("as boards with a label joined to each", Notation::kUsual,
              std::pair(skipped + 1, skipped + board.cells()));
  }
  if (!layout.framing.is_json() || usual.fits > 0) return;
  const std::string path =
      find_path(look_at_start(input, options.format).first_value.value, options).value_or("");
  Layout nested = layout;
  nested.columns = {{path.substr(path.empty() ? 0 : 1)}};
  if (!path.empty()) refuse("from deeper down", nested);
}

}  // namespace fourfold::core
