#include "files/streams/byte_source.hpp"

#include <poll.h>
#include <unistd.h>

#include <span>

#include "files/streams/decoders.hpp"
#include "plumbing/base/bytes.hpp"

namespace fourfold::core {
namespace {

class PipedBytes final : public ByteSource {
 public:
  explicit PipedBytes(File& file) : file_(file) {}

  Arrival read(std::string& buffer, Wait wait) override {
    pollfd input{file_.descriptor(), POLLIN, 0};
    if (poll(&input, 1, static_cast<int>(wait.count())) <= 0) return Arrival::kNotYet;
    return file_.read_some(buffer) ? Arrival::kReady : Arrival::kEnded;
  }

 private:
  File& file_;
};

class BytesInOrder final : public ByteSource {
 public:
  explicit BytesInOrder(StoredBytes bytes) : bytes_(std::move(bytes)) {}

  Arrival read(std::string& buffer, Wait /*wait*/) override {
    const std::size_t size_before = buffer.size();
    bytes_.read(offset_, 64 * kKiB, buffer);
    offset_ += buffer.size() - size_before;
    return buffer.size() > size_before ? Arrival::kReady : Arrival::kEnded;
  }
  [[nodiscard]] double share_read() const override { return ratio(offset_, bytes_.size); }
  [[nodiscard]] std::optional<StoredBytes> stored() const override { return bytes_; }

 private:
  StoredBytes bytes_;
  std::uint64_t offset_ = 0;
};

/// Passes bytes on, through a decoder if they start with the signature of one of the encodings.
class DecodedBytes final : public ByteSource {
 public:
  DecodedBytes(std::unique_ptr<ByteSource> inner, std::span<const Encoding> encodings,
               std::string name, std::size_t memory)
      : inner_(std::move(inner)), encodings_(encodings), name_(std::move(name)), memory_(memory) {}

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
      used_ += pending_.size();
      pending_.clear();
      return any || !ended_ ? Arrival::kReady : Arrival::kEnded;
    }
    return naming_damage(name_, "file", [&] { return decode(buffer); });
  }

  [[nodiscard]] double share_read() const override {
    return inner_->share_read() * ratio(used_, used_ + pending_.size());
  }

 private:
  /// False while the bytes so far could still become a signature.
  bool recognise() {
    for (const Encoding& encoding : encodings_) {
      if (pending_.starts_with(encoding.signature)) {
        if (encoding.make_decoder != nullptr) decoder_ = encoding.make_decoder(memory_);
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
    used_ += used;
    hungry_ = used == 0 && buffer.size() == size_before;
    if (!hungry_ || !ended_) return Arrival::kReady;
    if (!pending_.empty() || !decoder_->is_at_rest()) throw FormatError("it is cut short");
    return Arrival::kEnded;
  }

  std::unique_ptr<ByteSource> inner_;
  std::span<const Encoding> encodings_;
  std::string name_;
  std::size_t memory_;
  std::string pending_;
  std::uint64_t used_ = 0;
  std::unique_ptr<Decoder> decoder_;
  bool recognised_ = false;
  bool hungry_ = true;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<ByteSource> bytes_of(StoredBytes bytes) {
  return std::make_unique<BytesInOrder>(std::move(bytes));
}

std::unique_ptr<ByteSource> bytes_of(File& file) {
  if (!file.is_regular()) return std::make_unique<PipedBytes>(file);
  const std::uint64_t start = std::min(file.tell(), file.size());
  const auto read = [&file, start](std::uint64_t offset, std::size_t count, std::string& buffer) {
    const std::size_t end = buffer.size();
    buffer.resize(end + count);
    const ssize_t got =
        pread(file.descriptor(), &buffer[end], count, static_cast<off_t>(start + offset));
    if (got < 0) file.fail("read");
    buffer.resize(end + got);
  };
  return bytes_of(StoredBytes{file.size() - start, read});
}

std::unique_ptr<ByteSource> bytes_of(std::string text) {
  const auto shared = std::make_shared<const std::string>(std::move(text));
  const auto read = [shared](std::uint64_t offset, std::size_t count, std::string& buffer) {
    if (offset < shared->size()) buffer.append(*shared, offset, count);
  };
  return bytes_of(StoredBytes{shared->size(), read});
}

std::unique_ptr<ByteSource> text_of(std::unique_ptr<ByteSource> bytes, const std::string& name,
                                    std::size_t memory) {
  auto unpacked = std::make_unique<DecodedBytes>(std::move(bytes), compressions(), name, memory);
  return std::make_unique<DecodedBytes>(std::move(unpacked), text_encodings(), name, memory);
}

}  // namespace fourfold::core
