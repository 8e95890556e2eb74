target_sources(Scalpel PRIVATE
  ApplyLoopPlan.cpp
  BoundsTest.cpp
  Buffers.cpp
  Carrier.cpp
  Cell.cpp
  Guards.cpp
  Hoist.cpp
  Invariants.cpp
  Loop.cpp
  LoopPlan.cpp
  Padding.cpp
  Tensors.cpp
)
