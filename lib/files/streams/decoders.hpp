#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace fourfold::core {

/// A library's streaming decoder. It throws FormatError on bad data.
class Decoder {
 public:
  Decoder() = default;
  virtual ~Decoder() = default;
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  /// Appends a bounded amount to `output`, and returns how much of `input` it has used.
  virtual std::size_t decode(std::string& input, std::string& output) = 0;
  /// Whether the input may end here.
  [[nodiscard]] virtual bool is_at_rest() const = 0;
};

struct Encoding {
  std::string_view signature;
  bool is_mark;  ///< The signature is not part of the data.
  /// Null if there is nothing to decode.
  std::unique_ptr<Decoder> (*make_decoder)(std::size_t memory);
};

std::span<const Encoding> compressions();
std::span<const Encoding> text_encodings();

}  // namespace fourfold::core
