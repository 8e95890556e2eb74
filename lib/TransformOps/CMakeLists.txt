target_sources(Scalpel PRIVATE
  Driver.cpp
  Extension.cpp
  FindOps.cpp
  MorphOps.cpp
  ScalpelOps.cpp
  TrackingRewriter.cpp
)
