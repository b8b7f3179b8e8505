#include "files/streams/decoders.hpp"

#include <iconv.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>

#include "files/streams/byte_source.hpp"
#include "plumbing/base/bytes.hpp"

namespace fourfold::core {
namespace {

/// Holds a whole block of zstd, so that the input used stands for the output given.
using Chunk = std::array<char, ZSTD_BLOCKSIZE_MAX>;

class GzipDecoder final : public Decoder {
 public:
  GzipDecoder() {
    constexpr int kExpectGzip = 16;
    if (inflateInit2(&stream_, kExpectGzip + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ~GzipDecoder() override { inflateEnd(&stream_); }

  std::size_t decode(std::string& input, std::string& output) override {
    // Tapes and disk images pad a file with zeros.
    if (at_rest_ && input[0] == '\0') return std::min(input.find_first_not_of('\0'), input.size());
    Chunk chunk;
    stream_.next_in = reinterpret_cast<Bytef*>(input.data());
    stream_.avail_in = static_cast<uInt>(input.size());
    stream_.next_out = reinterpret_cast<Bytef*>(chunk.data());
    stream_.avail_out = chunk.size();
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
      throw FormatError("its gzip data is damaged");
    }
    output.append(chunk.data(), chunk.size() - stream_.avail_out);
    const std::size_t used = input.size() - stream_.avail_in;
    at_rest_ = status == Z_STREAM_END;
    if (at_rest_) inflateReset(&stream_);  // Files may be joined end to end.
    return used;
  }

  [[nodiscard]] bool is_at_rest() const override { return at_rest_; }

 private:
  z_stream stream_{};
  bool at_rest_ = false;
};

class ZstdDecoder final : public Decoder {
 public:
  explicit ZstdDecoder(std::size_t memory) : stream_(ZSTD_createDStream(), ZSTD_freeDStream) {
    if (!stream_) throw std::bad_alloc();
    constexpr int kUsualWindowLog = 27;
    const int log = std::clamp(static_cast<int>(std::bit_width(memory)) - 1, kUsualWindowLog,
                               ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    ZSTD_DCtx_setParameter(stream_.get(), ZSTD_d_windowLogMax, log);
  }

  std::size_t decode(std::string& input, std::string& output) override {
    if (at_rest_ && input.empty()) return 0;
    Chunk chunk;
    ZSTD_inBuffer in{input.data(), std::min(input.size(), rest_of_block_), 0};
    ZSTD_outBuffer out{chunk.data(), chunk.size(), 0};
    const std::size_t status = ZSTD_decompressStream(stream_.get(), &out, &in);
    if (ZSTD_getErrorCode(status) == ZSTD_error_frameParameter_windowTooLarge) {
      throw FormatError("its zstd window, of up to 2 GiB, is larger than the memory limit",
                        kUnpackingMemory);
    }
    if (ZSTD_isError(status) != 0) {
      throw FormatError(std::string("its zstd data is damaged: ") + ZSTD_getErrorName(status));
    }
    output.append(chunk.data(), out.pos);
    at_rest_ = status == 0;
    rest_of_block_ = std::max<std::size_t>(status, 1);
    return in.pos;
  }

  [[nodiscard]] bool is_at_rest() const override { return at_rest_; }

 private:
  std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream_;
  std::size_t rest_of_block_ = 1;
  bool at_rest_ = false;
};

class Utf16Decoder final : public Decoder {
 public:
  Utf16Decoder() : converter_(iconv_open("UTF-8", "UTF-16")) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) {
      throw FormatError("this system cannot convert UTF-16");
    }
  }
  ~Utf16Decoder() override { iconv_close(converter_); }

  std::size_t decode(std::string& input, std::string& output) override {
    Chunk chunk;
    char* in = input.data();
    char* out = chunk.data();
    std::size_t in_left = input.size();
    std::size_t out_left = chunk.size();
    const bool invalid =
        iconv(converter_, &in, &in_left, &out, &out_left) == SIZE_MAX && errno == EILSEQ;
    if (invalid && out_left == chunk.size()) throw FormatError("its UTF-16 text is invalid");
    output.append(chunk.data(), chunk.size() - out_left);
    return input.size() - in_left;
  }

  [[nodiscard]] bool is_at_rest() const override { return true; }

 private:
  iconv_t converter_;
};

template <class Kind>
std::unique_ptr<Decoder> make(std::size_t /*memory*/) {
  return std::make_unique<Kind>();
}

std::unique_ptr<Decoder> make_zstd(std::size_t memory) {
  return std::make_unique<ZstdDecoder>(memory);
}

constexpr std::array<Encoding, 3> kCompressions{{
    {"\x1f\x8b", false, make<GzipDecoder>},
    {"\x28\xb5\x2f\xfd", false, make_zstd},
    {"\x50\x2a\x4d\x18", false, make_zstd},  // The skippable frame with which pzstd starts.
}};

constexpr std::array<Encoding, 3> kTextEncodings{{
    {"\xef\xbb\xbf", true, nullptr},
    {"\xff\xfe", false, make<Utf16Decoder>},
    {"\xfe\xff", false, make<Utf16Decoder>},
}};

}  // namespace

std::span<const Encoding> compressions() { return kCompressions; }
std::span<const Encoding> text_encodings() { return kTextEncodings; }

}  // namespace fourfold::core
