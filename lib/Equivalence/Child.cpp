//===- Child.cpp - Runs a task in a child process -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Child.h"

#include "Interpreter/Runtime.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir::scalpel;
using namespace mlir::scalpel::equivalence;
namespace json = llvm::json;

[[noreturn]] static void serve(llvm::function_ref<json::Value()> task,
                               pid_t parent, int pipe) {
  // LLVM's crash handlers would delete the parent's output files.
  llvm::sys::unregisterHandlers();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() == parent) {
    llvm::raw_fd_ostream stream(pipe, /*shouldClose=*/false);
    stream << task() << '\n';
  }
  _exit(0);
}

/// Reads up to a newline. The end of the file may come much later, since a
/// child that another thread has forked holds the pipe too.
static llvm::Expected<std::string> readLine(int pipe, double deadline) {
  std::string line;
  while (line.empty() || line.back() != '\n') {
    double left = deadline - getTime();
    if (left <= 0)
      return llvm::createStringError("gave no answer within the time limit");
    pollfd request = {pipe, POLLIN, 0};
    if (poll(&request, 1, static_cast<int>(std::min(left, 1.0) * 1000) + 1) <=
        0)
      continue;
    std::array<char, 4096> chunk;
    ssize_t size =
        llvm::sys::RetryAfterSignal(-1, read, pipe, chunk.data(), chunk.size());
    if (size <= 0)
      return llvm::createStringError("crashed or was killed");
    line.append(chunk.data(), size);
  }
  return line;
}

llvm::Expected<json::Value>
equivalence::runInChild(llvm::function_ref<json::Value()> task,
                        double seconds) {
  auto cannotStart = [] {
    return llvm::createStringError("cannot start: " + llvm::sys::StrError());
  };
  std::array<int, 2> ends;
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return cannotStart();
  pid_t parent = getpid();
  pid_t child = fork();
  if (child == 0)
    serve(task, parent, ends[1]);
  close(ends[1]);
  llvm::Expected<std::string> line =
      child < 0 ? cannotStart() : readLine(ends[0], getTime() + seconds);
  close(ends[0]);
  if (child > 0) {
    kill(child, SIGKILL);
    llvm::sys::RetryAfterSignal(-1, waitpid, child, nullptr, 0);
  }
  if (!line)
    return line.takeError();
  return json::parse(*line);
}
