#include "long_solve/checkpoint/checkpoint_file.hpp"

#include <algorithm>

#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"
#include "plumbing/base/version.hpp"
#include "plumbing/system/overwriting.hpp"

namespace fourfold::core::checkpoint {
namespace {

constexpr Signature kSignature{"CKP", 2};
constexpr Signature kFirstSignature{"CKP", 1};
constexpr std::size_t kChecksumBytes = 4;

// The pause between saves is a share of the time so far, within limits. A slow disk lengthens it.
constexpr double kShareAtRisk = 0.04;
constexpr double kShortestPause = 0.1;
constexpr double kLongestPause = 30;
constexpr double kPausePerSavingTime = 25;

void check_checksum(std::string_view bytes) {
  ByteReader in(bytes);
  in.take(bytes.size() - kChecksumBytes);
  in.check_seal("its contents");
}

void check_tests(const Job& job, const Work& work) {
  const auto check = [&](const Test& test) {
    if (!job.is_possible(test)) throw FormatError("a position or a score in it is impossible");
  };
  for (const Result& result : work.results) check(result.test);
  for (const OpenTest& open : work.open) check(open.test);
}

}  // namespace

void require_apart(const std::string& checkpoint, const std::string& output) {
  namespace fs = std::filesystem;
  const fs::path rows = output.empty() || output == "-" ? "/dev/stdout" : output;
  if (std::error_code error;
      checkpoint == "-" || fs::weakly_canonical(fs::absolute(checkpoint), error) ==
                               fs::weakly_canonical(fs::absolute(rows), error))
    throw InputError(printable(checkpoint) + " is both the checkpoint and the output");
}

std::string encode(const Job& job, const Work& work) {
  ByteWriter out;
  kSignature.write(out);
  write(out, std::string(version()));
  write(out, job.description);
  out.put_varint(static_cast<std::uint64_t>(work.seconds * 1000));
  out.put_varint(work.nodes);
  write(out, work.results);
  write(out, work.open);
  out.put(job.solver_version, 2);
  out.seal();
  return out.bytes();
}

Work decode(const Job& job, const FileContents& file) {
  if (file.bytes().empty()) return {};
  return naming_damage(file.name(), "checkpoint", [&] {
    ByteReader in(file.bytes());
    ByteWriter first_start;
    kFirstSignature.write(first_start);
    const bool is_first_version = file.bytes().starts_with(first_start.bytes());
    (is_first_version ? kFirstSignature : kSignature).check(in);
    check_checksum(file.bytes());
    std::string release;
    std::string description;
    read(in, release);
    read(in, description);
    if (description != job.description) {
      throw InputError(fmt::format("{} is the checkpoint of another job: {}; this one is {}",
                                   file.name(), printable(description), printable(job.description)),
                       kOtherJob);
    }
    Work work{static_cast<double>(in.get_varint()) / 1000, in.get_varint()};
    read(in, work.results);
    read(in, work.open);
    work.is_by_other_solver = is_first_version || static_cast<int>(in.get(2)) != job.solver_version;
    if (in.remaining() != kChecksumBytes) throw FormatError("its length is wrong");
    check_tests(job, work);
    return work;
  });
}

CheckpointFile::CheckpointFile(std::string path, Job job)
    : path_(std::move(path)), job_(std::move(job)), next_save_(kShortestPause) {
  start_draft();
}

Work CheckpointFile::load() const {
  if (!std::filesystem::exists(path_)) return {};
  const FileContents file(path_);
  try {
    return decode(job_, file);
  } catch (const CausedError&) {
    if (work_guard().is_on) throw;
    return {};
  }
}

void CheckpointFile::save(const std::function<Work()>& work) {
  const double start = watch_.seconds();
  // After a failure the draft may hold anything, so it is never used twice.
  try {
    if (!draft_) start_draft();
    draft_->write(encode(job_, work()));
    draft_->commit();
  } catch (...) {
    draft_.reset();
    throw;
  }
  start_draft();
  const double now = watch_.seconds();
  next_save_ = now + std::clamp(std::max(now * kShareAtRisk, (now - start) * kPausePerSavingTime),
                                kShortestPause, kLongestPause);
}

}  // namespace fourfold::core::checkpoint
