target_sources(Scalpel PRIVATE
  Apply.cpp
  Channel.cpp
  ConvertOps.cpp
  Convertible.cpp
  CostModel.cpp
  FlowGraph.cpp
  IterationSpace.cpp
  LoopNest.cpp
  MinCut.cpp
  Plan.cpp
  Scalarizer.cpp
  SplitChannels.cpp
  Unroll.cpp
)
