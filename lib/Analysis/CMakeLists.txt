target_sources(Scalpel PRIVATE
  Locations.cpp
)
