#pragma once

#include <string>

#include "engine-core/table/json_field.hpp"

namespace sixfold {

/// A person, as everyone may see them.
struct Account {
  std::string id;
  std::string name;
  bool guest = true;  ///< Not registered: the name is made up, and need not be unique.
  bool bot = false;   ///< A program plays for it.

  bool operator==(const Account&) const = default;

  static constexpr JsonField json_fields[]{{.name = "bot", .optional = true}};
};
BOOST_DESCRIBE_STRUCT(Account, (), (id, name, guest, bot))

/// Stands for anyone who has deleted their account.
inline Account deleted_account() { return {"deleted", "Deleted player"}; }

}  // namespace sixfold
