#pragma once

#include <string>
#include <vector>

#include "engine-core/base/process/child_process.hpp"
#include "server/runtime/file.hpp"

namespace sixfold::server {

/// Every copy of one of PostgreSQL's programs, or a SetupError if there is none. A cluster needs
/// its own version, so the package's comes first, and then the one that the server was built
/// beside. Those on PATH follow, and those in the folders of Debian's and Red Hat's packages.
std::vector<std::string> find_postgres_programs(const std::string& name);

/// How a child sheds root, since PostgreSQL refuses to run with it.
enum class Identity {
  inherited,       ///< This program is not root.
  user_namespace,  ///< An ordinary user inside a namespace of its own, and root outside it.
  nobody,          ///< The user nobody, who keeps the right to pass through root's folders.
};

/// The identity for children that work in `folder`, which need not exist yet.
Identity identity_for(const std::string& folder);

/// Gives `nobody` a folder that root made in a user namespace, now that it can no longer have one.
void transfer_folder(Identity identity, const std::string& folder);

/// Creates a folder that only children of this identity can use.
void make_folder_for(Identity identity, const std::string& folder);

/// Starts a program that does not outlive this one, even after `kill -9`: it then gets SIGINT. It
/// has a session of its own, so Ctrl-C reaches it only through this program. Call it on a thread
/// that outlasts the child, because the signal follows the end of the thread that started the
/// child.
///
/// `output` takes its standard output and error. It and its own children hold `kept` open.
ChildProcess start_child(const std::string& program, std::vector<std::string> arguments,
                         Identity identity, const File& output, const File* kept = nullptr,
                         std::vector<std::string> variables = {});

}  // namespace sixfold::server
