#include "interfaces/server/http/connection.hpp"

#include <poll.h>

#include <boost/asio/post.hpp>

namespace fourfold::core {
namespace {

using Clock = asio::steady_timer::clock_type;

constexpr std::size_t kLargestHead = 64 * kKiB;
/// Chunks take more bytes than they hold.
constexpr std::size_t kLargestRequest = kLargestHead + 2 * kLargestBody;
constexpr std::size_t kMostBytesHeld = 24 * kMiB;
/// So much a connection may always hold, so that large requests do not shut out small ones.
constexpr std::size_t kFewBytes = 8 * kKiB;

constexpr std::chrono::seconds kIdleTime{5};
constexpr std::chrono::seconds kTransferTime{10};  // For each of a head, a body and a reply.
constexpr std::chrono::seconds kDrainTime{1};

}  // namespace

Connection::Connection(Site& site, asio::ip::tcp::socket socket)
    : site_(site), socket_(std::move(socket)), deadline_(site.network) {
  boost::system::error_code ignored;  // The first read meets the same fault.
  socket_.non_blocking(true, ignored);
  socket_.set_option(asio::ip::tcp::no_delay(true), ignored);
  is_kept_ = ++site_.connections <= site_.most_connections;
}

Connection::~Connection() {
  hold(0);
  --site_.connections;
}

void Connection::set_deadline(std::chrono::seconds patience) {
  deadline_.expires_after(patience);
  deadline_.async_wait([weak = weak_from_this()](boost::system::error_code error) {
    const auto self = error ? nullptr : weak.lock();
    if (self && self->is_overdue()) self->socket_.cancel(error);
  });
}

bool Connection::is_overdue() const { return Clock::now() >= deadline_.expiry(); }

void Connection::await(asio::socket_base::wait_type event, void (Connection::*step)()) {
  socket_.async_wait(
      event, [self = shared_from_this(), step](boost::system::error_code) { (*self.*step)(); });
}

bool Connection::hold(std::size_t bytes) {
  const std::size_t total = site_.bytes_held += bytes - std::exchange(held_, bytes);
  return bytes <= kFewBytes || total <= kMostBytesHeld;
}

bool Connection::receive() {
  std::array<char, 64 * kKiB> bytes;
  boost::system::error_code error;
  const std::size_t count = socket_.read_some(asio::buffer(bytes), error);
  unparsed_.append(bytes.data(), count);
  received_ += count;
  return !error || error == asio::error::would_block;
}

bool Connection::flush() {
  boost::system::error_code error;
  while (!unsent_.empty() && !error)
    unsent_.erase(0, socket_.write_some(asio::buffer(unsent_), error));
  return !error || error == asio::error::would_block;
}

void Connection::await_request() {
  parser_.emplace();
  parser_->header_limit(kLargestHead);
  parser_->body_limit(kLargestBody);
  if (!is_kept_) return answer(HttpError(kHttpUnavailable, "the server has too many connections"));
  received_ = unparsed_.size();
  set_deadline(kIdleTime);
  if (received_ > 0) return read_request();
  await(asio::socket_base::wait_read, &Connection::read_request);
}

bool Connection::parse() {
  boost::system::error_code error;
  std::size_t used = 0;
  while (!error && used < unparsed_.size() && !parser_->is_done()) {
    const bool lacked_head = !parser_->is_header_done();
    used += parser_->put(asio::buffer(unparsed_) + used, error);
    if (!error && lacked_head && parser_->is_header_done() && !parser_->is_done()) {
      set_deadline(kTransferTime);
      if (boost::beast::iequals(parser_->get()["Expect"], "100-continue"))
        unsent_ = "HTTP/1.1 100 Continue\r\n\r\n";
    }
  }
  unparsed_.erase(0, used);
  unparsed_.shrink_to_fit();
  if (error == http::error::body_limit || received_ > kLargestRequest) throw body_too_large();
  if (error == http::error::header_limit) {
    if (parser_->get().target().empty()) throw address_too_long();
    throw HttpError(kHttpBadRequest, "the headers are larger than " + describe_size(kLargestHead));
  }
  if (error && error != http::error::need_more)
    throw HttpError(kHttpBadRequest, "the request is not valid HTTP");
  return parser_->is_done();
}

void Connection::read_request() try {
  // Requests that were sent ahead are not heaped up.
  const bool is_open = (!parser_->got_some() && received_ > 0) || receive();
  if (received_ > 0 && !parser_->got_some()) set_deadline(kTransferTime);
  const bool is_whole = parse();
  if (!hold(received_)) throw HttpError(kHttpUnavailable, "the server is busy with large requests");
  if (is_whole) {
    deadline_.expires_at(Clock::time_point::max());
    asio::post(site_.workers, [self = shared_from_this()] { self->answer(std::nullopt); });
  } else if (is_open && !is_overdue() && flush()) {
    await(asio::socket_base::wait_read, &Connection::read_request);
  } else if (received_ > 0) {
    throw HttpError(kHttpBadRequest, "the request did not arrive whole");
  }
} catch (const HttpError& fault) {
  answer(fault);
}

/// Meanwhile no other thread touches the connection.
void Connection::answer(const std::optional<HttpError>& fault) {
  const auto require_client = [this] {
    if (site_.is_stopping) throw HttpError(kHttpUnavailable, "the server is stopping");
    if (pollfd leaving{socket_.native_handle(), POLLRDHUP, 0}; poll(&leaving, 1, 0) > 0)
      throw HttpError(kHttpUnavailable, "the client has left");
  };
  const auto send = [this](const std::string& bytes) {
    unsent_ += bytes;
    return flush() && unsent_.size() <= kFewBytes;
  };
  is_kept_ = respond(site_, {parser_->release(), fault, require_client, send});
  asio::post(site_.network, [self = shared_from_this()] {
    self->set_deadline(kTransferTime);
    self->finish_reply();
  });
}

void Connection::finish_reply() {
  if (!flush() || is_overdue()) return;
  unsent_.shrink_to_fit();
  if (!hold(unsent_.size() + unparsed_.size())) return;
  if (!unsent_.empty()) return await(asio::socket_base::wait_write, &Connection::finish_reply);
  if (is_kept_) return await_request();
  boost::system::error_code ignored;
  socket_.shutdown(asio::socket_base::shutdown_send, ignored);
  set_deadline(kDrainTime);
  drain();
}

/// Closing with input unread resets the connection, and the client may then miss the reply.
void Connection::drain() {
  if (receive() && !is_overdue()) await(asio::socket_base::wait_read, &Connection::drain);
  std::string().swap(unparsed_);
}

}  // namespace fourfold::core
