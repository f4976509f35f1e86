#pragma once

#include <expected>
#include <functional>

namespace sixfold::server {

/// The database could not answer. Asking again later may work.
struct Unavailable {};

/// Receives the database's answer, on the loop and never before the question has returned.
template <class T>
using OnAnswer = std::move_only_function<void(std::expected<T, Unavailable>)>;

}  // namespace sixfold::server
