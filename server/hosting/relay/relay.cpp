#include "server/hosting/relay/relay.hpp"

#include <algorithm>

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "server/runtime/log.hpp"

// A line is "TOPIC NUMBER JSON". The number ties an answer to its question, and is otherwise 0.
namespace sixfold::server {
namespace {

namespace json = boost::json;

constexpr std::string_view answer_topic = "answer";
constexpr std::string_view restart_topic = "restart";

std::string line_of(std::string_view topic, std::uint64_t number, const json::value& message) {
  return std::string(topic) + ' ' + std::to_string(number) + ' ' + json::serialize(message);
}

}  // namespace

void Relay::on(std::string topic, Handler handler) {
  serve(std::move(topic),
        [handler = std::move(handler)](NodeId from, const Value& message, const Reply& /*reply*/) {
          handler(from, message);
        });
}

void Relay::serve(std::string topic, Service service) {
  services_[std::move(topic)] = std::move(service);
}

void Relay::on_link(std::function<void(const LinkChange&)> handler) {
  link_handlers_.push_back(std::move(handler));
}

void Relay::send(NodeId to, std::string_view topic, const Value& message) {
  write(to, line_of(topic, 0, message));
}

void Relay::ask(NodeId to, std::string_view topic, const Value& question, OnReply done) {
  const std::uint64_t number = ++last_question_;
  questions_.emplace(number, Question{to, std::move(done)});
  if (knows(to)) return write(to, line_of(topic, number, question));
  loop_.post([this, number] { settle(number, nullptr); });
}

void Relay::broadcast(std::string_view topic, const Value& message) {
  if (alone()) return;
  const std::string line = line_of(topic, 0, message);
  for (const auto& [node, link] : links_) write(node, line);
}

NodeId Relay::eldest() const { return alone() ? self_ : std::min(self_, links_.begin()->first); }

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
  if (!alone() && !pulse_.pending()) pulse();
}

void Relay::receive(std::string_view frame) {
  const auto parsed = parse_frame(frame);
  const auto link = parsed && parsed->to == self_ ? links_.find(parsed->from) : links_.end();
  if (stopped_ || link == links_.end()) return;
  link->second.last_heard = now();
  const auto [gap, lines] = link->second.reader.read(*parsed);
  if (gap) restart_link(parsed->from);
  for (const std::string& line : lines) dispatch(parsed->from, line);
}

void Relay::write(NodeId to, std::string line) {
  if (stopped_) return;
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
    for (std::string& frame : link.writer.take()) wire_(link.channel, std::move(frame));
  }
}

void Relay::pulse() {
  pulse_.start(pulse_interval, [this] {
    if (stopped_ || alone()) return;
    flush(true);
    pulse();
  });
}

void Relay::dispatch(NodeId from, std::string_view line) {
  const std::string_view topic = line.substr(0, line.find(' '));
  std::uint64_t number = 0;
  try {
    const std::string_view rest = line.substr(topic.size() + 1);
    const std::size_t space = rest.find(' ');
    number = std::stoull(std::string(rest.substr(0, space)));
    deliver(from, topic, number, json::parse(rest.substr(space + 1)));
  } catch (const std::exception& error) {
    log::error("cannot use another node's message",
               {{"node", std::to_string(from)}, {"topic", topic}, {"cause", error.what()}});
    if (number != 0 && topic != answer_topic) write(from, line_of(answer_topic, number, nullptr));
  }
}

void Relay::deliver(NodeId from, std::string_view topic, std::uint64_t number,
                    const Value& message) {
  if (topic == restart_topic) return announce({from, false, now()});
  if (topic == answer_topic) return settle(number, &message);
  Reply reply = [this, from, number](const Value& answer) {
    if (number != 0) write(from, line_of(answer_topic, number, answer));
  };
  const auto service = services_.find(topic);
  if (service == services_.end()) return reply(nullptr);
  service->second(from, message, std::move(reply));
}

void Relay::restart_link(NodeId node) {
  send(node, restart_topic, nullptr);
  announce({node, false, now()});
}

void Relay::announce(const LinkChange& change) {
  std::vector<std::uint64_t> unanswered;
  for (const auto& [number, question] : questions_) {
    if (question.to == change.node) unanswered.push_back(number);
  }
  for (const auto& handler : link_handlers_) handler(change);
  for (const std::uint64_t number : unanswered) settle(number, nullptr);
}

void Relay::settle(std::uint64_t number, const Value* answer) {
  if (const auto question = questions_.extract(number)) question.mapped().done(answer);
}

}  // namespace sixfold::server
