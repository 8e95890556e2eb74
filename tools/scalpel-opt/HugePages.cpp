//===- HugePages.cpp - Starts mimalloc's heap on huge pages ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <memory>
#include <mimalloc.h>
#include <sys/mman.h>

/// A short run spends a sixth of its time in the heap's page faults. Only what
/// start-up touches gets huge pages: a virtual machine that hands free ones
/// back to its host makes a long run a fifth slower on them. mimalloc's own
/// option prefers the system's reserved pages, which can fail a forked child;
/// transparent ones cannot.
///
/// This runs before any other initializer allocates. Beyond the arena, or
/// without it, mimalloc maps ordinary pages.
[[gnu::constructor(101)]] static void useHugePages() {
  constexpr size_t kSize = 64 << 20, kHugeSize = 8 << 20;
  size_t space = 2 * kSize;
  void *start = mmap(nullptr, space, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED)
    return;
  std::align(kSize, kSize, start, space);
  madvise(start, kHugeSize, MADV_HUGEPAGE);
  mi_manage_os_memory(start, kSize, /*is_committed=*/true, /*is_large=*/false,
                      /*is_zero=*/true, /*numa_node=*/-1);
}
