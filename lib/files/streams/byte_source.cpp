#include "files/streams/byte_source.hpp"

#include <poll.h>
#include <unistd.h>

namespace fourfold::core {
namespace {

class PipedBytes final : public ByteSource {
 public:
  explicit PipedBytes(File& file) : file_(file) {}

  bool read(std::string& buffer, Wait wait) override {
    pollfd input{file_.descriptor(), POLLIN, 0};
    if (poll(&input, 1, static_cast<int>(wait.count())) <= 0) throw Pending{};
    return file_.read_some(buffer);
  }

 private:
  File& file_;
};

class BytesInOrder final : public ByteSource {
 public:
  explicit BytesInOrder(StoredBytes bytes) : bytes_(std::move(bytes)) {}

  bool read(std::string& buffer, Wait /*wait*/) override {
    const std::size_t size_before = buffer.size();
    bytes_.read(offset_, 64 * kKiB, buffer);
    offset_ += buffer.size() - size_before;
    return buffer.size() > size_before;
  }
  [[nodiscard]] double share_read() const override { return ratio(offset_, bytes_.size); }
  [[nodiscard]] std::optional<StoredBytes> stored() const override { return bytes_; }

 private:
  StoredBytes bytes_;
  std::uint64_t offset_ = 0;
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

}  // namespace fourfold::core
