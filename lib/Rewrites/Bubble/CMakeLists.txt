target_sources(Scalpel PRIVATE
)
