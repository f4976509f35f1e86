#pragma once

#include <filesystem>

#include <dlfcn.h>

#include "engine-core/chess/tablebases/tablebases.hpp"
#include "tests/engine-core/chess/positions.hpp"
#include "tests/support/files.hpp"

namespace sixfold::chess {

inline bool no_fathom() {
  void* library = dlopen(std::string(Tablebases::default_library).c_str(), RTLD_LAZY);
  if (library != nullptr) dlclose(library);
  return test::lacking(library != nullptr);
}

inline bool cannot_probe() { return test::no_data() || no_fathom(); }

/// A folder with copies of both tables of some endings.
class TableFolder : public test::TemporaryFolder {
 public:
  TableFolder(std::initializer_list<std::string> endings) {
    for (const std::string& ending : endings) {
      for (const std::string& name : {ending + ".rtbw", ending + ".rtbz"}) {
        test::write_file(file(name), test::read_file(test::data_path("syzygy/" + name)));
      }
    }
  }

  [[nodiscard]] std::string file(const std::string& name) const { return path() + "/" + name; }
};

}  // namespace sixfold::chess
