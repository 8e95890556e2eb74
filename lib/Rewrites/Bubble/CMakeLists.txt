target_sources(Scalpel PRIVATE
  Apply.cpp
  IndexBuilder.cpp
  Misfits.cpp
  Plan.cpp
  Reshape.cpp
  SourceSlice.cpp
)
