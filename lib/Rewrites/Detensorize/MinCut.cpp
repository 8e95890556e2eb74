//===- MinCut.cpp - A minimum cut of a directed graph ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "MinCut.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir::scalpel;

unsigned MinCut::addVertex() {
  outgoing.emplace_back();
  return outgoing.size() - 1;
}

void MinCut::addEdge(unsigned from, unsigned to, int64_t cost) {
  outgoing[from].push_back(edges.size());
  edges.push_back({to, cost});
  outgoing[to].push_back(edges.size());
  edges.push_back({from, 0});
}

/// The distance of each vertex from the source, over edges with capacity left.
std::vector<unsigned> MinCut::findLevels() const {
  std::vector<unsigned> levels(outgoing.size(), kUnreached);
  std::vector<unsigned> queue{kSource};
  levels[kSource] = 0;
  for (size_t next = 0; next < queue.size(); ++next) {
    for (unsigned edge : outgoing[queue[next]]) {
      auto [to, capacity] = edges[edge];
      if (capacity == 0 || levels[to] != kUnreached)
        continue;
      levels[to] = levels[queue[next]] + 1;
      if (to != kSink)
        queue.push_back(to);
    }
  }
  return levels;
}

/// Sends all that fits along `path`, and cuts it off at the first full edge.
void MinCut::augment(llvm::SmallVectorImpl<unsigned> &path) {
  auto *narrowest = llvm::min_element(path, [&](unsigned lhs, unsigned rhs) {
    return edges[lhs].capacity < edges[rhs].capacity;
  });
  int64_t flow = edges[*narrowest].capacity;
  for (unsigned edge : path) {
    edges[edge].capacity -= flow;
    edges[edge ^ 1].capacity += flow;
  }
  path.erase(narrowest, path.end());
}

/// Takes the shortest paths to every neighbour of the sink, not just to the
/// nearest, so that paths of many lengths need no more rounds than of one.
void MinCut::saturateShortestPaths(std::vector<unsigned> &levels) {
  std::vector<unsigned> tried(outgoing.size());
  llvm::SmallVector<unsigned> path;
  while (true) {
    unsigned vertex = path.empty() ? kSource : edges[path.back()].to;
    if (vertex == kSink) {
      augment(path);
    } else if (tried[vertex] < outgoing[vertex].size()) {
      unsigned edge = outgoing[vertex][tried[vertex]];
      auto [to, capacity] = edges[edge];
      if (capacity > 0 && (to == kSink || levels[to] == levels[vertex] + 1))
        path.push_back(edge);
      else
        ++tried[vertex];
    } else if (vertex != kSource) {
      levels[vertex] = kUnreached;
      path.pop_back();
    } else {
      return;
    }
  }
}

llvm::BitVector MinCut::solve() {
  std::vector<unsigned> levels = findLevels();
  for (; levels[kSink] != kUnreached; levels = findLevels())
    saturateShortestPaths(levels);
  llvm::BitVector reached(levels.size());
  for (auto [vertex, level] : llvm::enumerate(levels))
    reached[vertex] = level != kUnreached;
  return reached;
}
