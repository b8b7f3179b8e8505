#include "long_solve/ranks/solving_letters.hpp"

#include <cstring>

// All ranks are of one release, and so numbers travel as they lie in memory.

namespace fourfold::core {
namespace {

/// Each kind of thing lists its members once, for both directions.
template <class Stream>
class Members {
 public:
  Members(Stream& stream, Board board) : stream_(stream), board_(board) {}

  void operator()(auto&... items) { (pass(items), ...); }

 private:
  static constexpr bool kReads = std::is_same_v<Stream, ByteReader>;

  template <class Item>
  void pass(Item& item) {
    static_assert(std::is_trivially_copyable_v<Item>);
    if constexpr (kReads) {
      std::memcpy(static_cast<void*>(&item), stream_.take(sizeof item).data(), sizeof item);
    } else {
      stream_.put_bytes({reinterpret_cast<const char*>(&item), sizeof item});
    }
  }

  void pass_list(auto& items) {
    std::uint64_t size = items.size();
    pass(size);
    items.resize(size);
    for (auto& item : items) pass(item);
  }
  template <class Item>
  void pass(std::vector<Item>& items) {
    pass_list(items);
  }
  void pass(std::string& text) { pass_list(text); }

  template <class Item>
  void pass(std::optional<Item>& item) {
    bool is_there = item.has_value();
    pass(is_there);
    if (is_there) pass(item ? *item : item.emplace());
  }
  template <class Item>
  void pass(std::pair<int, Item>& pair) {
    (*this)(pair.first, pair.second);
  }

  void pass(Position& position) {
    Bits key = position.key();
    pass(key);
    position = Position::from_key(board_, key);
  }
  void pass(Value& value) { (*this)(value.bounds, value.estimate); }
  void pass(Answer& it) {
    (*this)(it.value, it.moves, it.best, it.basis, it.line, it.limit_expired, it.nodes, it.seconds);
  }
  void pass(checkpoint::Test& it) { (*this)(it.position, it.target); }
  void pass(checkpoint::Result& it) { (*this)(it.test, it.reached, it.nodes); }
  void pass(checkpoint::Goal& it) { (*this)(it.test, it.lower, it.upper); }
  void pass(checkpoint::Presence& it) {
    auto& [test, parent, nodes, moves, moves_left] = it.open;
    (*this)(test, parent, nodes, moves, moves_left, it.threads, it.new_nodes);
  }
  void pass(SolvingLetter& it) {
    auto& [nodes, results, places, goals] = it.news;
    (*this)(it.is_last, it.positions, it.answers, nodes, results, places, goals);
  }

  Stream& stream_;
  Board board_;
};

}  // namespace

std::string SolvingLetter::encode() const {
  ByteWriter out;
  SolvingLetter copy = *this;
  Members(out, positions.empty() ? Board() : positions[0].second.board())(copy);
  return out.bytes();
}

SolvingLetter SolvingLetter::decode(std::string_view bytes, Board board) {
  ByteReader in(bytes);
  SolvingLetter letter;
  Members(in, board)(letter);
  return letter;
}

}  // namespace fourfold::core
