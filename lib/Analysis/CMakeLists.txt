target_sources(Scalpel PRIVATE
  Boxes.cpp
  IndexAlgebra.cpp
  IndexBounds.cpp
  IndexDivision.cpp
  IndexExpr.cpp
  IndexFacts.cpp
  IndexOps.cpp
  Locations.cpp
  ShapeFacts.cpp
)
