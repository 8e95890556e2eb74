target_sources(Scalpel PRIVATE
  Boxes.cpp
  IndexAlgebra.cpp
  IndexBounds.cpp
  IndexDivision.cpp
  IndexExpr.cpp
  IndexFacts.cpp
  IndexOps.cpp
  LinalgAttributes.cpp
  Locations.cpp
  ShapeFacts.cpp
)
