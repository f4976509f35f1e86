#include "server/hosting/relay/relay.hpp"

#include <algorithm>
#include <format>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "server/runtime/log.hpp"

// A line is "TOPIC NUMBER JSON".
namespace sixfold::server {
namespace {

namespace json = boost::json;

constexpr std::string_view answer_topic = "answer";
constexpr std::string_view error_topic = "error";
constexpr std::string_view restart_topic = "restart";

Error cannot_answer() {
  return {ErrorCode::unavailable, "another server of this site could not answer"};
}

Error read_error(const json::value& in) {
  // An unknown code is from a later release.
  return {find_error_code(in.at("code").as_string()).value_or(ErrorCode::not_allowed),
          std::string(in.at("message").as_string()), in.at("retry_after").as_int64()};
}

}  // namespace

void Relay::on_link(std::function<void(const LinkChange&)> handler) {
  link_handlers_.push_back(std::move(handler));
}

Awaitable<Relay::Reply> Relay::ask(NodeId to, std::string_view topic, Value question) {
  return suspend<Reply>([this, to, topic, question = std::move(question)](auto done) {
    const Number number = ++last_number_;
    pending_.emplace(number, Pending{to, std::move(done)});
    if (knows(to)) return write(to, topic, number, question);
    loop_.post([this, number] { complete(number, std::nullopt); });
  });
}

Awaitable<> Relay::reply(NodeId to, Number number, Awaitable<Value> answer) {
  try {
    const auto result = co_await std::move(answer);
    if (result) write(to, answer_topic, number, *result);
    if (!result) reply_error(to, number, result.error());
  } catch (const std::exception&) {
    reply_error(to, number, cannot_answer());
    throw;
  }
  co_return Result<void>();
}

void Relay::reply_error(NodeId to, Number number, const Error& error) {
  if (number == 0) return;
  write(to, error_topic, number,
        json::object{{"code", error.code_name()},
                     {"message", error.message},
                     {"retry_after", error.retry_after}});
}

NodeId Relay::leader() const { return alone() ? self_ : std::min(self_, links_.begin()->first); }

void Relay::set_roster(NodeId self, std::span<const Node> nodes) {
  if (stopped_) return;
  std::vector<LinkChange> gone;
  if (self != self_) gone.push_back({self_, true, now()});
  std::erase_if(links_, [&](const auto& link) {
    if (self == self_ && std::ranges::contains(nodes, link.first, &Node::id)) return false;
    gone.push_back({link.first, true, link.second.last_heard});
    return true;
  });
  self_ = self;
  std::vector<NodeId> added;
  for (const auto& [id, channel] : nodes) {
    if (knows(id)) continue;
    links_.emplace(id, Link{channel, {self_, id}, {}, now()});
    added.push_back(id);
  }

  for (const LinkChange& change : gone) announce(change);
  for (const NodeId node : added) restart_link(node);
  if (!alone() && !keepalive_.pending()) keep_alive();
}

void Relay::receive(std::string_view frame) {
  const auto parsed = parse_frame(frame);
  const auto link = parsed && parsed->to == self_ ? links_.find(parsed->from) : links_.end();
  if (stopped_ || link == links_.end()) return;
  auto& [channel, writer, reader, last_heard] = link->second;
  last_heard = now();
  const Reception before = reader.reception();
  const auto [gap, lines] = reader.read(*parsed);
  const Reception own = reader.reception();
  auto frames = writer.confirm(parsed->reception, own, now());
  // The other end hears at once of a new loss, and of each half window that has been made good.
  constexpr std::int64_t step = FrameWriter::repeat_window / 2;
  const bool new_loss = before.missing == 0 || before.heard + before.missing < own.heard;
  if (own.missing > 0 && (new_loss || before.heard / step != own.heard / step))
    frames.append_range(writer.take(own));
  for (std::string& each : frames) wire_(channel, std::move(each));
  if (gap) restart_link(parsed->from);
  for (const std::string& line : lines) dispatch(parsed->from, line);
}

void Relay::write(NodeId to, std::string_view topic, Number number, const Value& message) {
  if (stopped_) return;
  std::string line = std::format("{} {} {}", topic, number, json::serialize(message));
  if (to == self_) {
    return loop_.post([this, to, line = std::move(line)] {
      if (to == self_) dispatch(to, line);
    });
  }
  const auto link = links_.find(to);
  if (link == links_.end()) return;
  link->second.writer.add(line);
  if (!std::exchange(flush_is_due_, true)) loop_.post([this] { flush(false); });
}

void Relay::flush(bool idle_links_too) {
  flush_is_due_ = false;
  for (auto& [node, link] : links_) {
    if (link.writer.empty() && !idle_links_too) continue;
    for (std::string& frame : link.writer.take(link.reader.reception()))
      wire_(link.channel, std::move(frame));
  }
}

void Relay::keep_alive() {
  keepalive_.start(keepalive_interval, [this] {
    if (stopped_ || alone()) return;
    flush(true);
    keep_alive();
  });
}

void Relay::dispatch(NodeId from, std::string_view line) {
  const std::string_view topic = line.substr(0, line.find(' '));
  Number number = 0;
  try {
    const std::string_view rest = line.substr(topic.size() + 1);
    const std::size_t space = rest.find(' ');
    number = std::stoull(std::string(rest.substr(0, space)));
    deliver(from, topic, number, json::parse(rest.substr(space + 1)));
  } catch (const std::exception& error) {
    log::error("cannot use another node's message",
               {{"node", std::to_string(from)}, {"topic", topic}, {"cause", error.what()}});
    if (topic != answer_topic && topic != error_topic) reply_error(from, number, cannot_answer());
  }
}

void Relay::deliver(NodeId from, std::string_view topic, Number number, const Value& message) {
  if (topic == restart_topic) return announce({from, false, now()});
  if (topic == answer_topic) return complete(number, Reply(message));
  if (topic == error_topic) return complete(number, std::unexpected(read_error(message)));
  const auto handler = handlers_.find(topic);
  if (handler == handlers_.end()) return reply_error(from, number, cannot_answer());
  handler->second(from, number, message);
}

void Relay::restart_link(NodeId node) {
  write(node, restart_topic, 0, nullptr);
  announce({node, false, now()});
}

void Relay::announce(const LinkChange& change) {
  std::vector<Number> lost;
  for (const auto& [number, pending] : pending_) {
    if (pending.to == change.node) lost.push_back(number);
  }
  for (const auto& handler : link_handlers_) handler(change);
  for (const Number number : lost) complete(number, std::nullopt);
}

void Relay::complete(Number number, Result<Reply> answer) {
  if (const auto pending = pending_.extract(number)) pending.mapped().done(std::move(answer));
}

}  // namespace sixfold::server
