// Turns bytes into UTF-8 text, through zlib, zstd and iconv.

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

struct Decoded {
  std::size_t used = 0;
  std::size_t made = 0;
  bool may_end = true;
};

/// One step of a library's streaming decoder. It throws FormatError on bad data.
using Decoder = std::function<Decoded(std::string& input, Chunk& output)>;

Decoder gzip_decoder(std::size_t /*memory*/) {
  constexpr int kExpectGzip = 16;
  const std::shared_ptr<z_stream> stream(new z_stream{}, [](z_stream* used) {
    inflateEnd(used);
    delete used;
  });
  if (inflateInit2(stream.get(), kExpectGzip + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  return [stream](std::string& input, Chunk& output) -> Decoded {
    // Tapes and disk images pad a file with zeros.
    if (stream->total_in == 0 && input[0] == '\0')
      return {std::min(input.find_first_not_of('\0'), input.size())};
    stream->next_in = reinterpret_cast<Bytef*>(input.data());
    stream->avail_in = static_cast<uInt>(input.size());
    stream->next_out = reinterpret_cast<Bytef*>(output.data());
    stream->avail_out = output.size();
    const int status = inflate(stream.get(), Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
      throw FormatError("its gzip data is damaged");
    if (status == Z_STREAM_END) inflateReset(stream.get());  // Files may be joined end to end.
    return {input.size() - stream->avail_in, output.size() - stream->avail_out,
            status == Z_STREAM_END};
  };
}

Decoder zstd_decoder(std::size_t memory) {
  constexpr int kUsualWindowLog = 27;
  const std::shared_ptr<ZSTD_DStream> stream(ZSTD_createDStream(), ZSTD_freeDStream);
  if (!stream) throw std::bad_alloc();
  ZSTD_DCtx_setParameter(stream.get(), ZSTD_d_windowLogMax,
                         std::clamp(static_cast<int>(std::bit_width(memory)) - 1, kUsualWindowLog,
                                    ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound));
  // zstd says how much is left of the block, which is 0 between frames.
  return [stream, left = std::size_t{1}](std::string& input, Chunk& output) mutable -> Decoded {
    if (left == 0 && input.empty()) return {};
    ZSTD_inBuffer in{input.data(), std::min(input.size(), std::max<std::size_t>(left, 1)), 0};
    ZSTD_outBuffer out{output.data(), output.size(), 0};
    left = ZSTD_decompressStream(stream.get(), &out, &in);
    if (ZSTD_getErrorCode(left) == ZSTD_error_frameParameter_windowTooLarge)
      throw FormatError("its zstd window, of up to 2 GiB, is larger than the memory limit",
                        kUnpackingMemory);
    if (ZSTD_isError(left) != 0)
      throw FormatError(std::string("its zstd data is damaged: ") + ZSTD_getErrorName(left));
    return {in.pos, out.pos, left == 0};
  };
}

Decoder utf16_decoder(std::size_t /*memory*/) {
  auto* const opened = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(opened) == -1)
    throw FormatError("this system cannot convert UTF-16");
  const std::shared_ptr<void> converter(opened, iconv_close);
  return [converter, opened](std::string& input, Chunk& output) -> Decoded {
    char* in = input.data();
    char* out = output.data();
    std::size_t in_left = input.size();
    std::size_t out_left = output.size();
    if (iconv(opened, &in, &in_left, &out, &out_left) == SIZE_MAX && errno == EILSEQ &&
        out == output.data())
      throw FormatError("its UTF-16 text is invalid");
    return {input.size() - in_left, output.size() - out_left};
  };
}

struct Encoding {
  std::string_view signature;
  Decoder (*make_decoder)(std::size_t memory);  ///< Null if the signature is only to be dropped.
};

using Encodings = std::array<Encoding, 3>;

constexpr Encodings kCompressions{{
    {"\x1f\x8b", gzip_decoder},
    {"\x28\xb5\x2f\xfd", zstd_decoder},
    {"\x50\x2a\x4d\x18", zstd_decoder},  // The skippable frame with which pzstd starts.
}};
constexpr Encodings kByteOrderMarks{
    {{"\xef\xbb\xbf", nullptr}, {"\xff\xfe", utf16_decoder}, {"\xfe\xff", utf16_decoder}}};

/// Passes bytes on, through a decoder if they start with the signature of one of the encodings.
class DecodedBytes final : public ByteSource {
 public:
  DecodedBytes(std::unique_ptr<ByteSource> inner, const Encodings& encodings, std::string name,
               std::size_t memory)
      : inner_(std::move(inner)), encodings_(encodings), name_(std::move(name)), memory_(memory) {}

  bool read(std::string& buffer, Wait wait) override {
    if (needs_input_ && !ended_) ended_ = !inner_->read(input_, wait);
    if (!is_recognised_ && !recognise()) return true;
    const Decoded step = decoder_ ? decode(buffer) : Decoded{input_.size(), input_.size()};
    if (!decoder_) buffer += input_;
    input_.erase(0, step.used);
    used_ += step.used;
    const bool is_stuck = step.used == 0 && step.made == 0;
    needs_input_ = is_stuck || !decoder_;
    if (is_stuck && ended_ && (!input_.empty() || !step.may_end))
      throw FileError(name_ + ": not a usable file: it is cut short");
    return !(is_stuck && ended_);
  }

  [[nodiscard]] double share_read() const override {
    return inner_->share_read() * ratio(used_, used_ + input_.size());
  }

 private:
  /// False while the bytes so far could still become a signature.
  bool recognise() {
    for (const auto& [signature, make_decoder] : encodings_) {
      if (input_.starts_with(signature)) {
        if (make_decoder != nullptr) decoder_ = make_decoder(memory_);
        if (make_decoder == nullptr) input_.erase(0, signature.size());
        break;
      }
      if (!ended_ && signature.starts_with(input_)) return false;
    }
    return is_recognised_ = true;
  }

  Decoded decode(std::string& buffer) {
    Chunk chunk;
    const Decoded step = naming_damage(name_, "file", [&] { return decoder_(input_, chunk); });
    buffer.append(chunk.data(), step.made);
    return step;
  }

  std::unique_ptr<ByteSource> inner_;
  const Encodings& encodings_;
  std::string name_;
  std::size_t memory_;
  Decoder decoder_;
  std::string input_;
  std::uint64_t used_ = 0;
  bool is_recognised_ = false;
  bool needs_input_ = true;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<ByteSource> text_of(std::unique_ptr<ByteSource> bytes, const std::string& name,
                                    std::size_t memory) {
  auto unpacked = std::make_unique<DecodedBytes>(std::move(bytes), kCompressions, name, memory);
  return std::make_unique<DecodedBytes>(std::move(unpacked), kByteOrderMarks, name, memory);
}

}  // namespace fourfold::core
