#include "books/book/cost_book.hpp"

#include "books/book/format.hpp"
#include "books/book/rank.hpp"
#include "plumbing/base/format.hpp"

namespace fourfold::core {
namespace {

BookInfo decode_cost_header(const FileContents& file) {
  ByteReader in(file.bytes());
  kCostBookSignature.check(in);
  BookInfo header{.name = file.name(),
                  .format = fmt::format("fourfold by cost, version {}", kCostBookSignature.version),
                  .coverage = read_coverage(in),
                  .complete = false,
                  .cost = in.get_varint(),
                  .bytes = file.bytes().size()};
  const int sides = in.get_byte();
  if (sides != 0) header.sides = static_cast<Sides>(sides & static_cast<int>(Sides::kBoth));
  header.first_ply = header.coverage.first_ply();
  for (int ply = header.first_ply; ply <= header.coverage.ply; ++ply)
    header.sections.push_back({.entries = in.get_varint(), .bytes = in.get_varint()});
  end_header(in, header);
  require_in_file(header.cost > 0 && sides <= static_cast<int>(Sides::kBoth) &&
                      header.coverage.ply <= kDeepestRankedPly,
                  "its header is impossible");
  return header;
}

}  // namespace

void CostPlan::write(ByteWriter& out) const {
  write_coverage(out, coverage);
  out.put_varint(cost);
  out.put(sides ? static_cast<int>(*sides) : 0, 1);
}

void CostBookWriter::set(int ply, std::vector<CostEntry> entries) {
  plies_[ply].second =
      CostSection::encode(plan_.coverage.board(), ply, plan_.sides.has_value(), entries);
  plies_[ply].first = entries.size();
}

std::string CostBookWriter::bytes() const {
  ByteWriter out;
  kCostBookSignature.write(out);
  plan_.write(out);
  for (const auto& [entries, section] : std::span(plies_).subspan(plan_.coverage.first_ply())) {
    out.put_varint(entries);
    out.put_varint(section.size());
  }
  out.seal();
  for (const auto& [entries, section] : plies_) out.put_bytes(section);
  return out.bytes();
}

CostBook::CostBook(std::unique_ptr<FileContents> file)
    : SectionedBook(std::move(file), decode_cost_header) {
  for (int ply = info().first_ply; ply <= deepest_ply(); ++ply) {
    if (info().sections[ply - info().first_ply].bytes > 0) deepest_entry_ = ply;
  }
}

Bounds CostBook::probe(const Position& position) const {
  return with_section(position.stones(), [&](const CostSection& section) {
    const auto entry = section.find(position);
    return entry ? Bounds::of_value(entry->score(), info().coverage.weak) : Bounds{};
  });
}

std::optional<StoredMove> CostBook::stored_move(const Position& position) const {
  if (!info().sides) return std::nullopt;
  const auto column = with_section(position.stones(), [&](const CostSection& section) {
    const auto entry = section.find(position);
    return entry ? entry->column(position) : std::nullopt;
  });
  return column ? std::optional(StoredMove{*column, info().coverage.weak}) : std::nullopt;
}

/// A player's lines are few and deep. A search would seldom meet them, and ask at most of its
/// nodes.
int CostBook::deepest_ply_below(int stones) const {
  return info().sides ? std::min(deepest_entry_, stones + 2) : deepest_entry_;
}

void CostBook::check_ply(int ply) const {
  with_section(ply, [](const CostSection& section) { section.check_integrity(); });
}

void CostBook::for_each_entry(int ply, const EntryVisitor& visit) const {
  with_section(ply, [&](const CostSection& section) {
    section.for_each([&](CostEntry entry) {
      visit(position_of_rank(board(), ply, entry.rank()), entry.score());
    });
  });
}

}  // namespace fourfold::core
