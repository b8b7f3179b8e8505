#include "streams/byte_source.hpp"

#include <poll.h>

#include <span>

#include "base/bytes.hpp"
#include "streams/decoders.hpp"
#include "system/machine.hpp"

namespace fourfold {
namespace {

class FileBytes final : public ByteSource {
 public:
  explicit FileBytes(File& file) : file_(file), may_block_(!file.is_regular()) {}

  Arrival read(std::string& buffer, Wait wait) override {
    pollfd input{file_.descriptor(), POLLIN, 0};
    if (may_block_ && poll(&input, 1, static_cast<int>(wait.count())) <= 0) return Arrival::kNotYet;
    return file_.read_some(buffer) ? Arrival::kReady : Arrival::kEnded;
  }

 private:
  File& file_;
  bool may_block_;
};

class StringBytes final : public ByteSource {
 public:
  explicit StringBytes(std::string text) : text_(std::move(text)) {}

  Arrival read(std::string& buffer, Wait /*wait*/) override {
    if (offset_ >= text_.size()) return Arrival::kEnded;
    buffer.append(text_, offset_, 64 * kKiB);
    offset_ += 64 * kKiB;
    return Arrival::kReady;
  }

 private:
  std::string text_;
  std::size_t offset_ = 0;
};

/// Passes bytes on, through a decoder if they start with the signature of one of the encodings.
class DecodedBytes final : public ByteSource {
 public:
  DecodedBytes(std::unique_ptr<ByteSource> inner, std::span<const Encoding> encodings,
               std::string name)
      : inner_(std::move(inner)), encodings_(encodings), name_(std::move(name)) {}

  Arrival read(std::string& buffer, Wait wait) override {
    if (hungry_ && !ended_) {
      const Arrival arrival = inner_->read(pending_, wait);
      if (arrival == Arrival::kNotYet) return arrival;
      ended_ = arrival == Arrival::kEnded;
    }
    if (!recognised_ && !recognise()) return Arrival::kReady;
    if (!decoder_) {
      const bool any = !pending_.empty();
      buffer += pending_;
      pending_.clear();
      return any || !ended_ ? Arrival::kReady : Arrival::kEnded;
    }
    return naming_damage(name_, "file", [&] { return decode(buffer); });
  }

 private:
  /// False while the bytes so far could still become a signature.
  bool recognise() {
    for (const Encoding& encoding : encodings_) {
      if (pending_.starts_with(encoding.signature)) {
        if (encoding.make_decoder != nullptr) decoder_ = encoding.make_decoder();
        if (encoding.is_mark) pending_.erase(0, encoding.signature.size());
        break;
      }
      if (!ended_ && encoding.signature.starts_with(pending_)) return false;
    }
    recognised_ = true;
    return true;
  }

  Arrival decode(std::string& buffer) {
    const std::size_t size_before = buffer.size();
    const std::size_t used = decoder_->decode(pending_, buffer);
    pending_.erase(0, used);
    hungry_ = used == 0 && buffer.size() == size_before;
    if (!hungry_ || !ended_) return Arrival::kReady;
    if (!pending_.empty() || !decoder_->is_at_rest()) throw FormatError("it is cut short");
    return Arrival::kEnded;
  }

  std::unique_ptr<ByteSource> inner_;
  std::span<const Encoding> encodings_;
  std::string name_;
  std::string pending_;
  std::unique_ptr<Decoder> decoder_;
  bool recognised_ = false;
  bool hungry_ = true;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<ByteSource> bytes_of(File& file) { return std::make_unique<FileBytes>(file); }

std::unique_ptr<ByteSource> bytes_of(std::string text) {
  return std::make_unique<StringBytes>(std::move(text));
}

std::unique_ptr<ByteSource> text_of(std::unique_ptr<ByteSource> bytes, const std::string& name) {
  return std::make_unique<DecodedBytes>(
      std::make_unique<DecodedBytes>(std::move(bytes), compressions(), name), text_encodings(),
      name);
}

}  // namespace fourfold
