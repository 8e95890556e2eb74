//===- HugePages.cpp - Gives mimalloc a heap of huge pages ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include <memory>
#include <mimalloc.h>
#include <sys/mman.h>

/// A short run spends a sixth of its time in the heap's page faults, and a long
/// one misses the TLB. mimalloc's own option prefers the system's reserved
/// pages, which can fail a forked child; transparent ones cannot.
///
/// This runs before any other initializer allocates. Beyond the arena, or
/// without it, mimalloc maps ordinary pages.
[[gnu::constructor(101)]] static void useHugePages() {
  constexpr size_t kSize = 512 << 20, kAlignment = 64 << 20;
  size_t space = kSize + kAlignment;
  void *start = mmap(nullptr, space, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED)
    return;
  std::align(kAlignment, kSize, start, space);
  madvise(start, kSize, MADV_HUGEPAGE);
  mi_manage_os_memory(start, kSize, /*is_committed=*/true, /*is_large=*/false,
                      /*is_zero=*/true, /*numa_node=*/-1);
}
