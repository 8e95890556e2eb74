target_sources(Scalpel PRIVATE
  BubbleOps.cpp
  CheckOps.cpp
  DetensorizeOps.cpp
  Driver.cpp
  EquivalenceCheck.cpp
  Extension.cpp
  FindOps.cpp
  FindQuery.cpp
  HoistOps.cpp
  MorphOps.cpp
  ScalpelOps.cpp
  Steps.cpp
  TrackingRewriter.cpp
)
