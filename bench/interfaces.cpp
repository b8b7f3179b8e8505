// The C++ side of interfaces.py: `interfaces FEATURE FILE ITEMS THREADS` works through the file in
// calls of so many items, and prints the seconds that pass and those of the processors.

#include <chrono>
#include <ctime>
#include <fstream>
#include <iostream>
#include <iterator>

#include "fourfold/fourfold.hpp"

namespace {

using fourfold::Position;
using fourfold::Solver;
using Lines = std::span<const std::string>;

std::vector<Position> parse_all(Lines lines) {
  std::vector<Position> positions;
  for (const std::string& line : lines) positions.push_back(Position::parse(line));
  return positions;
}

void use(Solver& solver, const std::string& feature, Lines lines) {
  const std::vector<Position> positions = parse_all(lines);
  const bool is_one = positions.size() == 1;
  if (feature == "solve") {
    is_one ? void(solver.solve(positions[0])) : void(solver.solve_many(positions));
  } else if (feature == "analyze") {
    is_one ? void(solver.analyze(positions[0])) : void(solver.analyze_many(positions));
  } else if (feature == "play") {
    is_one ? void(solver.choose_move(positions[0])) : void(solver.choose_moves(positions));
  } else if (feature == "search") {
    for (const Position& position : positions) solver.search(position, {.limits = {.seconds = 10}});
  } else if (feature == "review") {
    for (const std::string& line : lines) solver.review(fourfold::parse_moves(line));
  } else if (feature == "grade") {
    solver.grade([](const Position& position) { return position.legal_moves().at(0); }, positions);
  } else {
    solver.sample({.count = positions.size(),
                   .level = feature == "sample" ? std::nullopt : std::optional(7)});
  }
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv, argv + argc);
  std::ifstream file(words.at(2));
  const std::vector<std::string> lines(std::istream_iterator<std::string>(file), {});
  const std::size_t items = std::stoul(words.at(3));
  Solver solver({.threads = std::stoi(words.at(4))});
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t ticks = std::clock();
  for (std::size_t first = 0; first + items <= lines.size(); first += items)
    use(solver, words.at(1), Lines(lines).subspan(first, items));
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()
            << ' ' << static_cast<double>(std::clock() - ticks) / CLOCKS_PER_SEC << '\n';
} catch (const std::exception& error) {
  std::cerr << "interfaces: " << error.what() << '\n';
  return 1;
}
