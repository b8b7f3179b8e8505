#pragma once

#include "game/search/kernel/patterns.hpp"
#include "game/search/kernel/units.hpp"

namespace fourfold::core::FOURFOLD_ISA {

/// The network's value for the mover, with `Network::kValueBits` bits after the point.
template <class Shape>
int evaluate(const Network& network, const Shape& shape, const Patterns<Shape>& patterns) {
  std::array<Units, Shape::kBits> cells;
  std::memset(cells.data(), 0, sizeof(Units) * shape.width() * shape.across());
  for (const auto [pattern, first, step] : patterns.lines()) {
    const Units line(network.patterns[pattern]);
#pragma GCC unroll 4
    for (int place = 0; place < Network::kLineLength; ++place) cells[first + place * step] += line;
  }

  // Row by row, so that the processor can work on several columns at once.
  std::array<Units::Bytes, Shape::kBits> inputs;
  std::array<Units::Bytes, Shape::kBits> results;
  std::array<Units, Network::kSumBits.size()> sums{};
  for (auto left = patterns.empty(); !is_empty(left); left = without_lowest(left)) {
    const int cell = first_cell(left);
    cells[cell] += Units(network.patterns[patterns.of_cell(cell)]);
    const Units input = cells[cell].activated(Network::kWeightBits - Network::kActivationBits);
    input.store(inputs[cell]);
    sums[0] += input;
  }
  bool is_top = true;
  for (auto left = patterns.empty(); !is_empty(left); left = left & left >> 1, is_top = false) {
    for (auto row = left & ~(left >> 1); !is_empty(row); row = without_lowest(row)) {
      const int cell = first_cell(row);
      Units units(network.column_biases);
      units.add(network.column, 0, inputs[cell]);
      if (!is_top) units.add(network.column, kUnits, results[cell + 1]);
      cells[cell] = units.activated(Network::kWeightBits);
      cells[cell].store(results[cell]);
      sums[1] += cells[cell];
    }
  }
  for (auto left = patterns.playable(); !is_empty(left); left = without_lowest(left))
    sums[2] += cells[first_cell(left)];

  Units head{};
  for (const int pattern : patterns.counts()) head += Units(network.patterns[pattern]);
  head <<= Network::kActivationBits;
  for (std::size_t kind = 0; kind < sums.size(); ++kind) {
    sums[kind].activated(Network::kSumBits[kind]).store(inputs[kind]);
    head.add(network.head, kind * kUnits, inputs[kind]);
  }
  return head.output(network.outputs[patterns.role()]);
}

}  // namespace fourfold::core::FOURFOLD_ISA
