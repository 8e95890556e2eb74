target_sources(Scalpel PRIVATE
  Access.cpp
  Aliasing.cpp
  Boxes.cpp
  Footprint.cpp
  IndexAlgebra.cpp
  IndexBounds.cpp
  IndexDivision.cpp
  IndexExpr.cpp
  IndexFacts.cpp
  IndexOps.cpp
  IndexSigns.cpp
  LinalgAttributes.cpp
  Locations.cpp
  ShapeFacts.cpp
  SubsetIndex.cpp
  ValueNumbering.cpp
)
