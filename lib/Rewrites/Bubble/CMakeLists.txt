target_sources(Scalpel PRIVATE
  Apply.cpp
  IndexBuilder.cpp
  Misfits.cpp
  Plan.cpp
  SourceSlice.cpp
)
