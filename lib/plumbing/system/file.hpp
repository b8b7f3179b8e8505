#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace fourfold::core {

/// Which finished work, as system/overwriting.hpp knows it, a writer may meet under its name.
enum class Earlier {
  kNoWork,
  kSameWork,  ///< Only the very bytes that are written, which is known at the end.
  kOwnWork,   ///< Any, since the writer reads the file first and refuses what is not its own.
};

/// An open file. Every failure is a FileError that names it.
class File {
 public:
  /// "-" is standard input.
  static File open_to_read(const std::string& path);
  /// Creates the file if need be. Writes go to its end.
  static File open_to_append(const std::string& path, Earlier earlier = Earlier::kNoWork);
  /// A file with no name, to write and read back, on the disk of that path.
  static File open_scratch(const std::string& beside);
  static File standard_output();
  /// Takes over a descriptor.
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}

  ~File() { close(); }
  File(File&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] bool is_regular() const;
  [[nodiscard]] bool is_terminal() const;
  /// Whether it is a terminal, and the environment variable NO_COLOR does not object.
  [[nodiscard]] bool shows_colour() const;
  [[nodiscard]] std::uint64_t size() const;

  /// Appends the next bytes to `buffer`; false at the end of the file.
  bool read_some(std::string& buffer);
  [[nodiscard]] std::uint64_t tell() const;
  void seek(std::uint64_t offset);

  void write(std::string_view bytes);
  void truncate(std::uint64_t size);
  /// Returns once what was written would survive a power cut.
  void sync();
  /// Keeps other processes out for as long as the file is open; throws if one is in.
  void lock();
  /// Some cluster file systems have no locks. The work goes on, and the first time `warn` is told.
  static void warn_of_missing_locks(std::function<void(const std::string&)> warn);
  void close();

  /// Throws the FileError for `errno`.
  [[noreturn]] void fail(std::string_view action) const;

 private:
  int descriptor_;
  std::string name_;
};

/// The whole of a file in memory: mapped if it is a regular one, so that only what is used is read.
class FileContents {
 public:
  explicit FileContents(const std::string& path);
  FileContents(std::string name, std::string bytes);
  ~FileContents();
  FileContents(const FileContents&) = delete;
  FileContents& operator=(const FileContents&) = delete;

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::string_view bytes() const { return bytes_; }

 private:
  std::string name_;
  std::string copy_;
  void* mapping_ = nullptr;
  std::string_view bytes_;
};

/// A file that appears under its name whole or not at all: until `commit`, whatever had that name
/// is untouched. Making one checks that the name can be written.
class ReplacementFile {
 public:
  explicit ReplacementFile(const std::string& path, Earlier earlier = Earlier::kNoWork);
  ~ReplacementFile();
  ReplacementFile(const ReplacementFile&) = delete;
  ReplacementFile& operator=(const ReplacementFile&) = delete;

  void write(std::string_view bytes) { draft_.write(bytes); }
  /// For a writer that goes back and forth.
  File& draft() { return draft_; }
  /// Throws unless the disk has that much room.
  void require_space(std::uint64_t bytes) const;
  void commit(std::string_view last_bytes = {});

 private:
  Earlier earlier_;
  std::filesystem::path target_;
  std::string draft_path_;
  File draft_;
  bool committed_ = false;
};

/// Makes a file's new name, or its removal, survive a power cut.
void sync_folder_of(const std::filesystem::path& path);

}  // namespace fourfold::core
