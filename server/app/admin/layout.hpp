#pragma once

#include <string>
#include <string_view>
#include <vector>

// Text for the operator's terminal, which must not obey what players have typed.
namespace sixfold::server::admin {

/// UTF-8 on one line: each control character becomes a space.
std::string harmless(std::string_view text);

/// Rows in aligned columns, with the first as their heading. An empty field shows as "-".
std::string in_columns(std::vector<std::vector<std::string>> rows);

/// The same as one block for each row, for long text.
std::string in_blocks(const std::vector<std::vector<std::string>>& rows);

}  // namespace sixfold::server::admin
