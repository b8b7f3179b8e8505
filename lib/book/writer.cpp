#include "book/writer.hpp"

#include <fmt/core.h>

#include "book/format.hpp"
#include "jobs/parallel.hpp"

namespace fourfold {
namespace {

struct Draft {
  BlockHeader header;
  Block block;
  std::string bytes;
};

/// Cuts a level's unfinished positions into blocks, and counts all its positions on the way.
std::vector<Draft> cut_into_blocks(const Level& level, SectionHeader& section, bool& complete,
                                   const Observer& observer) {
  const std::string stage = fmt::format("counting ply {}", level.ply());
  std::vector<Draft> drafts;
  for (std::size_t index = 0; index < level.size(); ++index) {
    if (index % Block::kMostEntries == 0) observer({stage, index, level.size()});
    const auto score = level.score(index);
    complete = complete && score;
    if (!score) continue;
    const Position position = level.position(index);
    section.census.count(position, *score);
    if (position.is_over()) continue;

    const HuffmanKey key = level.keys()[index];
    if (drafts.empty() || drafts.back().header.entries == Block::kMostEntries ||
        key >= drafts.back().header.first_key + Block::kKeySpan) {
      drafts.push_back({.header = {.first_key = key}});
    }
    Draft& draft = drafts.back();
    const auto offset = static_cast<std::uint64_t>((key - draft.header.first_key).low);
    draft.block.entries.push_back(Block::entry(offset, *score));
    ++draft.header.entries;
    ++section.entries;
  }
  return drafts;
}

std::string encode_section(std::vector<Draft>& drafts, Board board, int ply,
                           const Resources& resources) {
  for_each_range(fmt::format("compressing ply {}", ply), drafts.size(), 1, resources.threads,
                 resources.observer, [&](std::size_t index, std::size_t /*end*/) {
                   Draft& draft = drafts[index];
                   draft.bytes = encode_block(draft.block);
                   draft.header.bytes = static_cast<std::uint32_t>(draft.bytes.size());
                   draft.header.checksum = crc32_of(draft.bytes);
                 });
  std::vector<BlockHeader> index;
  std::string blocks;
  for (const Draft& draft : drafts) {
    index.push_back(draft.header);
    blocks += draft.bytes;
  }
  return encode_index(index, HuffmanKey::length(board, ply)) + blocks;
}

}  // namespace

std::string encode_book(const Coverage& coverage, const std::vector<Level>& levels, Origin origin,
                        const Resources& resources) {
  BookHeader header{.coverage = coverage, .imported = origin == Origin::kImported};
  std::string body;
  for (const Level& level : levels) {
    SectionHeader& section = header.sections.emplace_back();
    std::vector<Draft> drafts =
        cut_into_blocks(level, section, header.complete, resources.observer);
    const std::string bytes = encode_section(drafts, coverage.board(), level.ply(), resources);
    section.blocks = drafts.size();
    section.bytes = bytes.size();
    body += bytes;
  }
  return encode_header(header) + body;
}

}  // namespace fourfold
