#include "books/book/writer.hpp"

#include <mutex>

#include "books/book/reader.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/jobs/parallel.hpp"

namespace fourfold::core {
namespace {

constexpr std::size_t kDraftsPerThread = 16;

}  // namespace

BookWriter::BookWriter(const Coverage& coverage, Origin origin, Resources resources,
                       std::vector<const Book*> sources)
    : header_{.coverage = coverage, .imported = origin == Origin::kImported},
      resources_(std::move(resources)),
      sources_(std::move(sources)),
      sections_(coverage.ply - coverage.first_ply() + 1) {
  header_.sections.resize(sections_.size());
}

void BookWriter::add(const Level& level) {
  const int depth = level.ply() - header_.coverage.first_ply();
  Section& section = sections_[depth];
  section.ply = level.ply();
  const std::vector<char> is_entry = count_and_choose(level, header_.sections[depth].census);
  const std::string stage = fmt::format("compressing ply {}", level.ply());
  for (std::size_t index = 0; index < level.size(); ++index) {
    if (is_entry[index] == 0) continue;
    const HuffmanKey key = level.keys()[index];
    if (section.index.empty() || section.index.back().entries == Block::kMostEntries ||
        key >= section.index.back().first_key + Block::kKeySpan) {
      if (section.drafts.size() >= kDraftsPerThread * resources_.threads) {
        compress(section, [&](const Progress&) {
          resources_.observer({stage, index, level.size()});
        });
      }
      section.index.push_back({.first_key = key});
      section.drafts.emplace_back();
    }
    const auto offset = static_cast<std::uint64_t>((key - section.index.back().first_key).low);
    section.drafts.back().entries.push_back(Block::entry(offset, level.score(index).value()));
    ++section.index.back().entries;
    ++header_.sections[depth].entries;
  }
}

std::string BookWriter::finish() {
  std::vector<std::string> indexes;
  std::size_t size = 0;
  for (std::size_t depth = 0; depth < sections_.size(); ++depth) {
    Section& section = sections_[depth];
    compress(section, resources_.observer);
    const int ply = header_.coverage.first_ply() + static_cast<int>(depth);
    indexes.push_back(
        encode_index(section.index, HuffmanKey::length(header_.coverage.board(), ply)));
    header_.sections[depth].blocks = section.index.size();
    size += header_.sections[depth].bytes = indexes.back().size() + section.blocks.size();
  }
  std::string bytes = encode_header(header_);
  bytes.reserve(bytes.size() + size);
  for (std::size_t depth = 0; depth < sections_.size(); ++depth)
    bytes.append(indexes[depth]).append(std::exchange(sections_[depth].blocks, {}));
  return bytes;
}

/// Counts the level's results, and marks the positions that become entries.
std::vector<char> BookWriter::count_and_choose(const Level& level, Census& census) {
  std::vector<char> is_entry(level.size());
  std::mutex adding;
  for_each_range(fmt::format("counting ply {}", level.ply()), level.size(), 16384,
                 resources_.threads, resources_.observer, [&](std::size_t first, std::size_t end) {
                   Census found;
                   bool complete = true;
                   for (std::size_t index = first; index < end; ++index) {
                     const auto score = level.score(index);
                     complete = complete && score;
                     if (!score) continue;
                     const Position position = level.position(index);
                     found.count(position, *score);
                     is_entry[index] = static_cast<char>(!position.is_over());
                   }
                   const std::lock_guard lock(adding);
                   census += found;
                   header_.complete = header_.complete && complete;
                 });
  return is_entry;
}

std::string BookWriter::pack(int ply, const HuffmanKey& first_key, const Block& block) const {
  std::string_view copy;
  for (const Book* source : sources_) {
    const auto* ours = dynamic_cast<const BookReader*>(source);
    if (ours == nullptr || !copy.empty()) continue;
    ours->for_each_block(ply, first_key, first_key,
                         [&](const auto& /*header*/, const Block& found, std::string_view bytes) {
                           if (found.entries == block.entries) copy = bytes;
                         });
  }
  return copy.empty() ? encode_block(block) : std::string(copy);
}

void BookWriter::compress(Section& section, const Observer& observer) const {
  std::vector<std::string> packed(section.drafts.size());
  std::size_t block = section.index.size() - packed.size();
  for_each_range("compressing", packed.size(), 1, resources_.threads, observer,
                 [&](std::size_t draft, std::size_t /*end*/) {
                   packed[draft] = pack(section.ply, section.index[block + draft].first_key,
                                        section.drafts[draft]);
                 });
  for (const std::string& bytes : packed) {
    section.index[block].bytes = static_cast<std::uint32_t>(bytes.size());
    section.index[block++].checksum = crc32_of(bytes);
    section.blocks += bytes;
  }
  section.drafts.clear();
}

std::string encode_book(const Coverage& coverage, const std::vector<Level>& levels, Origin origin,
                        const Resources& resources, const std::vector<const Book*>& sources) {
  BookWriter writer(coverage, origin, resources, sources);
  for (const Level& level : levels) writer.add(level);
  return writer.finish();
}

}  // namespace fourfold::core
