#pragma once

#include <charconv>

#include "engine-core/game/records/json.hpp"
#include "engine-core/table/event_json.hpp"
#include "server/http/router.hpp"

// Described structs as the bodies of requests and responses.
namespace sixfold::server::rest {

constexpr const char* pgn_type = "application/x-chess-pgn";

/// It writes points as 1.5, not 1.5E0.
inline net::Response with_points(const boost::json::value& body, int status = 200) {
  return json_response(records::compact_json_text(body), status);
}

template <class Body>
Result<Body> read_body(const Call& call) {
  TRY_ASSIGN(const boost::json::value value, call.json());
  return read_input<Body>(value);
}

/// A parameter of the query, if it is there.
template <class Number>
Result<std::optional<Number>> read_number(const Call& call, std::string_view name, Number least,
                                          Number most) {
  TRY_ASSIGN(const auto text, call.parameter(name));
  if (!text) return std::nullopt;
  Number number{};
  const char* end = text->data() + text->size();
  const bool whole = std::from_chars(text->data(), end, number) == std::from_chars_result{end, {}};
  if (whole && number >= least && number <= most) return number;
  return refuse(ErrorCode::malformed_message,
                std::format("{} must be a whole number from {} to {}", name, least, most));
}

/// An enumerator, from a part of the address that is called `name`.
template <class Choice>
Result<Choice> read_choice(const std::string& name, const std::string& text) {
  const boost::json::value fields = boost::json::object{{name, text}};
  JsonReader in(fields);
  const auto choice = in.get<Choice>({name});
  return in.finish().transform([&] { return choice; });
}

/// Calls a use case that takes the request's body.
template <class T, class Feature, class Body>
Awaitable<T> with_body(const Call& call, Feature& feature,
                       Awaitable<T> (Feature::*use_case)(const Caller&, Body)) {
  CO_TRY_ASSIGN(Body body, read_body<Body>(call));
  co_return co_await std::invoke(use_case, feature, call.caller, std::move(body));
}

/// Answers with the use case's value, or with 204 if it has none.
template <class T>
Reply answer(Awaitable<T> use_case, int status = 200) {
  if constexpr (std::is_void_v<T>) {
    CO_TRY(co_await std::move(use_case));
    co_return no_content();
  } else {
    CO_TRY_ASSIGN(const T value, co_await std::move(use_case));
    co_return reply_with(to_json(value), status);
  }
}

/// Answers with an object whose one field holds the use case's value.
template <class T>
Reply answer_as(const char* field, Awaitable<T> use_case, int status = 200) {
  CO_TRY_ASSIGN(const T value, co_await std::move(use_case));
  co_return reply_with(boost::json::object{{field, to_json(value)}}, status);
}

}  // namespace sixfold::server::rest
