// Prints the score of each position on standard input.

#include <fourfold/fourfold.hpp>
#include <iostream>

int main() try {
  std::vector<std::string> lines;
  std::vector<fourfold::Position> positions;
  for (std::string line; std::getline(std::cin, line); lines.push_back(line))
    positions.push_back(fourfold::Position::parse(line));

  const std::vector<int> scores = fourfold::Solver().solve_many(positions);
  for (std::size_t index = 0; index < lines.size(); ++index)
    std::cout << lines[index] << ' ' << scores[index] << '\n';
} catch (const fourfold::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
