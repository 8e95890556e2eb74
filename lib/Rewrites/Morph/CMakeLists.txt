target_sources(Scalpel PRIVATE
  Body.cpp
  BodyMatch.cpp
  Candidate.cpp
  Catalog.cpp
  Generalize.cpp
  GenericForm.cpp
  Layout.cpp
  Nearest.cpp
  Prototype.cpp
  Recognizer.cpp
  Reduce.cpp
  Replace.cpp
  Search.cpp
)
