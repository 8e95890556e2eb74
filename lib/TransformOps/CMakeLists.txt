target_sources(Scalpel PRIVATE
  Driver.cpp
  Extension.cpp
  FindOps.cpp
  ScalpelOps.cpp
  TrackingRewriter.cpp
)
