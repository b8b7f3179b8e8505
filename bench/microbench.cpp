#include <benchmark/benchmark.h>

#include "books/book/book_set.hpp"
#include "books/book/writer.hpp"
#include "files/records/record_reader.hpp"
#include "game/connect4/sampler.hpp"
#include "game/notation/moves.hpp"
#include "game/search/solver.hpp"

namespace fourfold::core {
namespace {

std::vector<Position> random_positions(PlyRange plies, std::size_t count) {
  Sampler sampler(Board(), plies, 1);
  std::vector<Position> positions;
  while (positions.size() < count) positions.emplace_back(Board(), sampler.next().value());
  return positions;
}

std::uint64_t count_games(const Position& position, int depth) {
  if (depth == 0 || position.is_over()) return 1;
  std::uint64_t games = 0;
  for (int column = 0; column < position.board().width(); ++column) {
    if (position.has_room(column)) games += count_games(position.after(column), depth - 1);
  }
  return games;
}

void move_generation(benchmark::State& state) {
  std::uint64_t games = 0;
  while (state.KeepRunning()) games += count_games(Position(), 7);
  state.SetItemsProcessed(static_cast<std::int64_t>(games));
}
BENCHMARK(move_generation)->Unit(benchmark::kMillisecond);

/// The argument is the board's width, which decides the layout of the entries.
void table_probe(benchmark::State& state) {
  constexpr std::uint64_t kKeys = 1 << 16;
  TranspositionTable table(Board(static_cast<int>(state.range(0)), 6), 2 * kMiB);
  for (std::uint64_t key = 1; key <= kKeys; key += 2) table.store(key, Bounds::exactly(1), 1);
  std::uint64_t key = 0;
  while (state.KeepRunning()) benchmark::DoNotOptimize(table.probe(key++ % kKeys + 1));
}
BENCHMARK(table_probe)->Arg(7)->Arg(10);

void driver(benchmark::State& state, Driver kind) {
  const auto positions = random_positions({14, 24}, 200);
  std::uint64_t nodes = 0;
  while (state.KeepRunning()) {
    Solver solver({});
    for (const Position& position : positions)
      benchmark::DoNotOptimize(solver.score(position, {.driver = kind}));
    nodes += solver.stats().nodes;
  }
  state.counters["nodes"] = {static_cast<double>(nodes), benchmark::Counter::kIsRate};
}
BENCHMARK_CAPTURE(driver, mtdf, Driver::kMtdf)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(driver, null_window, Driver::kNullWindow)->Unit(benchmark::kMillisecond);

void shortcuts(benchmark::State& state, Shortcuts chosen) {
  const auto positions = random_positions({14, 24}, 200);
  while (state.KeepRunning()) {
    Solver solver({.shortcuts = chosen});
    for (const Position& position : positions) benchmark::DoNotOptimize(solver.score(position));
    state.counters["nodes"] = static_cast<double>(solver.stats().nodes);
  }
}
BENCHMARK_CAPTURE(shortcuts, all, Shortcuts{})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(shortcuts, no_follow_up, {.follow_up = false})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(shortcuts, no_delay, {.delay = false})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(shortcuts, no_freezing, {.frozen_columns = false})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(shortcuts, no_lemmas, {.lemmas = false})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(shortcuts, no_mirror, {.mirror_keys = false})->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(shortcuts, none, Shortcuts::none())->Unit(benchmark::kMillisecond);

/// All keys of 7x6 to ply 10 with made-up scores, which are all the same to a probe.
const std::string& book_bytes() {
  static const std::string bytes = [] {
    const Coverage coverage{Position(), 10};
    std::vector<Level> levels = walk(coverage, {});
    for (Level& level : levels) {
      for (std::size_t index = 0; index < level.size(); ++index)
        level.set_score(index, static_cast<int>(hash_key(index) % 15) - 7);
    }
    return encode_book(coverage, levels, Origin::kSolved, {});
  }();
  return bytes;
}

void book_probe(benchmark::State& state) {
  static const auto book = open_book(std::make_unique<FileContents>("book", book_bytes()));
  const auto positions = random_positions({10, 10}, 1 << 16);
  for (const Position& position : positions) benchmark::DoNotOptimize(book->probe(position));
  std::size_t next = 0;
  while (state.KeepRunning())
    benchmark::DoNotOptimize(book->probe(positions[next++ % positions.size()]));
}
BENCHMARK(book_probe)->Threads(1)->Threads(2);

void book_opening(benchmark::State& state) {
  while (state.KeepRunning())
    benchmark::DoNotOptimize(open_book(shipped_books(Board()).at(0))->probe(Position()));
}
BENCHMARK(book_opening)->Unit(benchmark::kMicrosecond);

void read_plain_lines(benchmark::State& state) {
  constexpr int kLines = 10000;
  Sampler sampler(Board(), {10, 36}, 1);
  std::string text;
  for (int line = 0; line < kLines; ++line)
    text += format_moves(sampler.next().value(), Board()) + '\n';
  Record record;
  while (state.KeepRunningBatch(kLines)) {
    RecordReader reader(bytes_of(text), "lines", {});
    while (reader.next(record, Wait{}) == Arrival::kReady) benchmark::DoNotOptimize(record);
  }
}
BENCHMARK(read_plain_lines);

}  // namespace
}  // namespace fourfold::core
