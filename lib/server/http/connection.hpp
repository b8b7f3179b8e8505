#pragma once

#include <httplib.h>
#include <poll.h>

#include <atomic>
#include <string>

#include "base/progress.hpp"
#include "system/file.hpp"

namespace fourfold::core {

/// A client's socket, as the stream on which cpp-httplib reads requests and writes replies. The
/// library's own stream puts no limit on a request's size or time, and hides a client's leaving.
class Connection final : public httplib::Stream {
 public:
  Connection(int socket, const std::atomic<bool>& is_stopping)
      : socket_(socket, "a connection"), is_stopping_(is_stopping) {}

  /// Waits for the start of a request; false if none comes.
  bool await_request(double seconds) {
    allow(0, seconds);
    return taken_ < received_.size() || receive();
  }

  /// Reading fails after so many more bytes or seconds.
  void allow(std::size_t bytes, double seconds) {
    allowance_ = bytes;
    patience_ = seconds;
    watch_ = {};
  }

  [[nodiscard]] bool has_left() const { return is_ready(POLLRDHUP, 0); }

  /// Sends what has been written; false if the client does not take it.
  bool flush() {
    const Stopwatch watch;
    while (!unsent_.empty() && !is_broken_) {
      const ssize_t sent =
          send(socket(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      if (sent >= 0) {
        unsent_.erase(0, sent);
      } else {
        is_broken_ = errno != EAGAIN || !await(POLLOUT, watch, kSecondsToSend);
      }
    }
    return !is_broken_;
  }

  /// Closing with input unread resets the connection, and the client may then miss the reply.
  void drain() {
    shutdown(socket(), SHUT_WR);
    allow(0, kSecondsToDrain);
    while (receive()) continue;
  }

  ssize_t read(char* bytes, std::size_t size) override {
    if (allowance_ == 0 || (taken_ == received_.size() && !(flush() && receive()))) return -1;
    const std::size_t count = received_.copy(bytes, std::min(size, allowance_), taken_);
    taken_ += count;
    allowance_ -= count;
    return static_cast<ssize_t>(count);
  }

  ssize_t write(const char* bytes, std::size_t size) override {
    if (is_broken_) return -1;
    unsent_.append(bytes, size);
    return static_cast<ssize_t>(size);
  }

  [[nodiscard]] bool is_readable() const override { return true; }
  [[nodiscard]] bool is_writable() const override { return !is_broken_; }
  [[nodiscard]] socket_t socket() const override { return socket_.descriptor(); }
  // No route asks for the addresses.
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}

 private:
  static constexpr double kSecondsToSend = 5;
  static constexpr double kSecondsToDrain = 1;
  static constexpr int kMillisecondsPerLook = 100;

  [[nodiscard]] bool is_ready(short event, int milliseconds) const {
    pollfd wanted{socket(), event, 0};
    return poll(&wanted, 1, milliseconds) > 0;
  }

  [[nodiscard]] bool await(short event, const Stopwatch& watch, double seconds) const {
    while (!is_stopping_ && watch.seconds() < seconds) {
      if (is_ready(event, kMillisecondsPerLook)) return true;
    }
    return false;
  }

  bool receive() {
    std::array<char, 16384> bytes;
    const ssize_t count = await(POLLIN, watch_, patience_)
                              ? recv(socket(), bytes.data(), bytes.size(), MSG_DONTWAIT)
                              : 0;
    received_.assign(bytes.data(), std::max<ssize_t>(count, 0));
    taken_ = 0;
    return count > 0;
  }

  File socket_;
  const std::atomic<bool>& is_stopping_;
  std::string received_;
  std::size_t taken_ = 0;
  std::size_t allowance_ = 0;
  double patience_ = 0;
  Stopwatch watch_;
  std::string unsent_;
  bool is_broken_ = false;
};

}  // namespace fourfold::core
