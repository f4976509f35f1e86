#include "server/staff/roster.hpp"

#include <set>
#include <sstream>

#include <unicode/translit.h>

#include "engine-core/base/csv.hpp"
#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/base/utf8.hpp"
#include "server/accounts/identity.hpp"
#include "server/staff/members.hpp"

namespace sixfold::server::staff {
namespace {

// Columns, as CsvReader writes their names: without accented letters.
using Names = std::vector<std::string_view>;
const Names user_columns{"username", "user", "login", "nickname", "benutzername", "identifiant"};
const Names first_columns{"firstname", "first",  "givenname", "forename",
                          "vorname",   "prenom", "prnom",     "nombre"};
const Names last_columns{"lastname", "last", "surname",  "familyname",
                         "nachname", "nom",  "apellido", "apellidos"};
const Names whole_columns{"name",        "names", "fullname",  "student", "students",
                          "studentname", "pupil", "pupilname", "player",  "member"};

constexpr std::size_t max_stem = 17;  ///< It leaves room for a number.
constexpr std::size_t max_person_bytes = 120;

struct Person {
  std::string user_name;
  std::string first;
  std::string last;

  [[nodiscard]] std::string text() const {
    const std::string full(trim(first + ' ' + last));
    return to_clean_utf8(cut_to(full.empty() ? user_name : full, max_person_bytes));
  }
};

/// From "Ada Lovelace" or "Lovelace, Ada".
Person from_whole_name(std::string_view whole) {
  if (const auto comma = whole.find(','); comma != std::string_view::npos) {
    return {.first = std::string(trim(whole.substr(comma + 1))),
            .last = std::string(trim(whole.substr(0, comma)))};
  }
  const auto space = whole.rfind(' ');
  if (space == std::string_view::npos) return {.first = std::string(whole)};
  return {.first = std::string(trim(whole.substr(0, space))),
          .last = std::string(whole.substr(space + 1))};
}

/// Without a list's number or bullet, and without mail addresses.
std::string name_words(std::string_view cell) {
  std::string name;
  for (const std::string_view word : words(cell)) {
    const bool marker = word == "•" || word.find_first_not_of("0123456789.)-*") == word.npos;
    if (marker || word.contains('@')) continue;
    name.append(name.empty() ? "" : " ").append(word);
  }
  return name;
}

/// From a row whose columns have no names.
Result<Person> guess_person(const CsvReader::Row& row, bool surname_first) {
  std::vector<std::string> names;
  for (const std::string& cell : row) {
    std::string name = name_words(cell);
    // Beside a name, a cell with digits is a class or a date.
    const bool other = row.size() > 1 && name.find_first_of("0123456789") != std::string::npos;
    if (!name.empty() && !other) names.push_back(std::move(name));
  }
  if (names.empty()) return Person{.user_name = row.front()};
  if (names.size() == 1) return from_whole_name(names[0]);
  if (names.size() > 2) {
    return refuse(ErrorCode::invalid_file,
                  "it has several names. Give each person a line, or put 'First name' and 'Last "
                  "name' above their columns");
  }
  if (surname_first) std::swap(names[0], names[1]);
  return Person{.first = names[0], .last = names[1]};
}

Person person_in_columns(const CsvReader& csv, const CsvReader::Row& row) {
  const auto cell = [&](const Names& names) {
    const auto column = csv.column(names);
    return column && *column < row.size() ? row[*column] : "";
  };
  Person person{.first = cell(first_columns), .last = cell(last_columns)};
  // Beside a column for one part of a name, "Name" is the other part, unless it is the whole.
  const std::string name = cell(whole_columns);
  if (person.first.empty() && !name.empty()) {
    person = name.contains(person.last) ? from_whole_name(name)
                                        : Person{.first = name, .last = person.last};
  } else if (person.last.empty() && !name.empty()) {
    person.last = name.contains(person.first + ' ') ? from_whole_name(name).last : name;
  }
  person.user_name = cell(user_columns);
  return person;
}

/// A cell such as "Students" may be a title, so it marks the header only if nothing else does.
Names header_keys(const std::string& text) {
  Names keys;
  for (const Names* names : {&user_columns, &first_columns, &last_columns}) {
    keys.append_range(*names);
  }
  std::istringstream stream(text);
  if (CsvReader(stream, keys).header().empty()) keys.append_range(whole_columns);
  return keys;
}

/// What a name may hold of the text, once that is in Latin letters.
std::string name_letters(const icu::Transliterator& to_ascii, const std::string& text) {
  auto wide = icu::UnicodeString::fromUTF8(text);
  to_ascii.transliterate(wide);
  std::string letters;
  wide.toUTF8String(letters);
  std::erase_if(letters, [](unsigned char c) {
    return c > 127 || (std::isalnum(c) == 0 && c != '_' && c != '-');
  });
  letters.erase(0, letters.find_first_not_of("_-"));
  return letters;
}

std::string wanted_name(const icu::Transliterator& to_ascii, const Person& person) {
  const std::string& chosen = person.user_name.empty() ? person.text() : person.user_name;
  if (check_name(chosen)) return chosen;
  if (!person.user_name.empty()) {
    return name_letters(to_ascii, chosen.substr(0, chosen.find('@'))).substr(0, max_stem);
  }
  const std::string first = name_letters(to_ascii, person.first).substr(0, max_stem - 1);
  std::string last = name_letters(to_ascii, person.last);
  if (!last.empty()) last[0] = static_cast<char>(std::toupper(last[0]));
  return first + last.substr(0, first.empty() ? max_stem : first.size() < 2 ? 2 : 1);
}

}  // namespace

Result<std::vector<RosterRow>> read_roster(db::Connection& db, const Actor& actor,
                                           const std::string& text) {
  TRY(actor.require(Role::admin));
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::Transliterator> to_ascii(
      icu::Transliterator::createInstance("Any-Latin; Latin-ASCII", UTRANS_FORWARD, status));
  if (U_FAILURE(status) != 0) throw std::runtime_error("ICU has no transliteration");

  std::istringstream stream(text);
  CsvReader csv(stream, header_keys(text));
  const auto at_line = [&](const std::string& cause) {
    return refuse(ErrorCode::invalid_file, std::format("line {}: {}", csv.line(), cause));
  };
  // People write "Lovelace, Ada", and a spreadsheet "Ada,Lovelace".
  const bool surname_first = text.contains(", ") && text.find_first_of("\t;|") == text.npos;
  std::vector<RosterRow> rows;
  std::set<std::string> used;
  while (const auto row = csv.next()) {
    if (!*row) return at_line(row->error().message);
    const bool in_columns = csv.header().size() >= std::min<std::size_t>((*row)->size(), 2);
    const auto person =
        in_columns ? person_in_columns(csv, **row) : guess_person(**row, surname_first);
    if (!person) return at_line(person.error().message);
    const std::string wanted = wanted_name(*to_ascii, *person);
    if (wanted.empty()) return at_line("there is no name in it");
    if (rows.size() == max_new_members) {
      return at_line(std::format("a list has {} people at most", max_new_members));
    }
    std::string name = wanted;
    for (int number = wanted.size() < 2 ? 10 : 2;
         !check_name(name) || used.contains(lower_case(name)) || sql::find_member(db, name);
         ++number) {
      const std::string suffix = std::to_string(number);
      name = wanted.substr(0, max_stem + 3 - suffix.size()) + suffix;
    }
    used.insert(lower_case(name));
    rows.emplace_back(person->text(), name);
    if (const auto member = sql::find_member(db, wanted))
      rows.back().namesake = member->account.name;
  }
  if (rows.empty()) return refuse(ErrorCode::invalid_file, "the list has nobody in it");
  return rows;
}

}  // namespace sixfold::server::staff
