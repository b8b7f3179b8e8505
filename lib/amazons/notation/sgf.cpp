#include "amazons/notation/sgf.hpp"

#include <utility>

#include "amazons/notation/move_text.hpp"
#include "plumbing/base/error.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core::amazons {
namespace {

using Node = std::map<std::string, std::vector<std::string>>;

std::string point_of(Square square) {
  return fmt::format("{:c}{:c}", 'a' + column_of(square), 'a' + row_of(square));
}

std::string list_of(std::string_view name, Squares squares) {
  std::string text(squares != 0 ? name : "");
  for (const Square square : each(squares)) text += '[' + point_of(square) + ']';
  return text;
}

std::string escaped(std::string_view value) {
  std::string text;
  for (const char c : printable(value))
    text += c == ']' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return text;
}

/// The main line takes the first of all variations, so it ends at the first closing bracket.
std::vector<Node> main_line(std::string_view text) {
  std::vector<Node> nodes;
  std::string name;
  bool name_is_used = false;
  SgfScanner scanner;
  for (const char c : text) {
    const bool was_in_value = scanner.in_value;
    scanner.pass(c);
    if (was_in_value) {
      if (scanner.in_value && !scanner.escapes) nodes.back()[name].back() += c;
    } else if (c == ')' && !nodes.empty()) {
      return nodes;
    } else if (c == ';') {
      nodes.emplace_back();
      name.clear();
    } else if (c >= 'A' && c <= 'Z') {
      if (std::exchange(name_is_used, false)) name.clear();
      name += c;
    } else if (c == '[' && !nodes.empty() && !name.empty()) {
      nodes.back()[name].emplace_back();
      name_is_used = true;
    } else if (std::string_view("( \t\r\n").find(c) == std::string_view::npos && !is_letter(c)) {
      throw InputError("the SGF has a stray " + quote({&c, 1}));
    }
  }
  throw InputError("the SGF ends before its closing bracket");
}

Square square_of(std::string_view point, Size size) {
  const auto is_among = [](char c, int lines) { return c >= 'a' && c < 'a' + lines; };
  if (point.size() != 2 || !is_among(point[0], size.width) || !is_among(point[1], size.height)) {
    throw InputError(
        fmt::format("{} is not a point of a {}x{} board", quote(point), size.width, size.height));
  }
  return square_at(point[1] - 'a', point[0] - 'a');
}

/// Points, and rectangles such as `aa:cd`.
Squares squares_of(const std::vector<std::string>& values, Size size) {
  Squares squares = 0;
  for (const std::string_view value : values) {
    const std::size_t colon = value.find(':');
    const Square first = square_of(value.substr(0, colon), size);
    const Square last =
        colon == std::string_view::npos ? first : square_of(value.substr(colon + 1), size);
    if (row_of(last) < row_of(first) || column_of(last) < column_of(first))
      throw InputError(quote(value) + " is not a rectangle from its top left");
    squares |= rectangle(row_of(last) - row_of(first) + 1, column_of(last) - column_of(first) + 1)
               << first;
  }
  return squares;
}

Size size_of(const Node& root) {
  if (const auto game = root.find("GM"); game != root.end() && trim(game->second[0]) != "18")
    throw InputError("the SGF is of game " + quote(game->second[0]) + ", and Amazons is 18");
  const auto found = root.find("SZ");
  return found == root.end() ? Size() : Size::parse(found->second[0], ':');
}

/// SGF's default has Black at the bottom, moving first. Quarry has White there, and writes no
/// setup, so in such a record the first move tells which is meant.
State default_start(const std::vector<Node>& nodes) {
  const State ours(size_of(nodes[0]));
  for (const Node& node : nodes) {
    if (node.contains("AW") || node.contains("AB") || node.contains("AE")) break;
    if (!node.contains("W") && !node.contains("B")) continue;
    const Colour mover = node.contains("W") ? kWhite : kBlack;
    const std::string_view move = node.at(mover == kWhite ? "W" : "B")[0];
    if (move.size() == 6 && has(ours.queens(mover), square_of(move.substr(0, 2), ours.size())))
      return ours;
    break;
  }
  return {ours.size(), ours.queens(kBlack), ours.queens(kWhite), 0, kBlack};
}

/// A node that sets up pieces starts the game afresh from there.
void set_up(const Node& node, Game& game) {
  const std::array<std::string, 4> names{"AW", "AB", "AA", "AE"};
  const State& now = game.now();
  std::array<Squares, 4> added{};
  for (std::size_t kind = 0; kind < names.size(); ++kind) {
    if (node.contains(names[kind])) added[kind] = squares_of(node.at(names[kind]), now.size());
  }
  const Squares changed = added[0] | added[1] | added[2] | added[3];
  if (changed == 0) return;
  if (count(changed) != count(added[0]) + count(added[1]) + count(added[2]) + count(added[3]))
    throw InputError("the SGF sets up a point twice");
  // Many programs list all the queens, and do not clear the default ones.
  const auto queens = [&](Colour colour) {
    const Squares all = (now.queens(colour) & ~changed) | added[colour];
    return count(all) > kQueensPerSide ? added[colour] : all;
  };
  game = Game(State(now.size(), queens(kWhite), queens(kBlack),
                    (now.arrows() & ~changed) | added[2], now.mover()));
}

void play(const Node& node, Game& game) {
  if (node.contains("PL")) game.give_turn_to(parse_colour(node.at("PL")[0]));
  for (const Colour colour : {kWhite, kBlack}) {
    const auto found = node.find(colour == kWhite ? "W" : "B");
    if (found == node.end()) continue;
    const std::string_view text = found->second[0];
    if (text.size() != 6) throw InputError(quote(text) + " is not a move of three points");
    const auto square = [&](int index) {
      return square_of(text.substr(2 * index, 2), game.now().size());
    };
    game.give_turn_to(colour);
    play_checked(game, {square(0), square(1), square(2)});
  }
}

}  // namespace

std::string write_sgf(const Game& game, const GameInfo& info) {
  const State& start = game.start();
  std::string text = fmt::format("(;FF[4]GM[18]CA[UTF-8]SZ[{}]", start.size().text(':'));
  for (const auto& [name, value] : info) text += name + '[' + escaped(value) + ']';
  text += '\n' + list_of("AW", start.queens(kWhite)) + list_of("AB", start.queens(kBlack)) +
          list_of("AA", start.arrows()) + fmt::format("PL[{}]", name_of(start.mover())[0]);
  for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
    const Move move = game.moves()[ply];
    text +=
        fmt::format("{};{}[{}{}{}]", ply % 8 == 0 ? "\n" : "", name_of(game.before(ply).mover())[0],
                    point_of(move.from), point_of(move.to), point_of(move.arrow));
  }
  return text + ")\n";
}

GameRecord read_sgf(std::string_view text) {
  const std::vector<Node> nodes = main_line(text);
  GameRecord record{Game(default_start(nodes))};
  for (const auto& [name, values] : nodes[0]) record.info[name] = values[0];
  for (const Node& node : nodes) {
    set_up(node, record.game);
    play(node, record.game);
  }
  return record;
}

}  // namespace fourfold::core::amazons
