target_sources(Scalpel PRIVATE
  BubbleOps.cpp
  DetensorizeOps.cpp
  Driver.cpp
  Extension.cpp
  FindOps.cpp
  FindQuery.cpp
  HoistOps.cpp
  MorphOps.cpp
  ScalpelOps.cpp
  Steps.cpp
  TrackingRewriter.cpp
)
