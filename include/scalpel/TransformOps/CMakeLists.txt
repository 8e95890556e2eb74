scalpel_tablegen(ScalpelOps.td ScalpelOps.h.inc -gen-op-decls)
scalpel_tablegen(ScalpelOps.td ScalpelOps.cpp.inc -gen-op-defs)
scalpel_tablegen(ScalpelBase.td ScalpelInterfaces.h.inc -gen-op-interface-decls)
scalpel_tablegen(ScalpelBase.td ScalpelInterfaces.cpp.inc -gen-op-interface-defs)
scalpel_tablegen(ScalpelOps.td ScalpelOps.md -gen-op-doc -dialect=transform)

add_custom_target(ScalpelGenerated DEPENDS
  ScalpelOps.h.inc ScalpelOps.cpp.inc ScalpelOps.md
  ScalpelInterfaces.h.inc ScalpelInterfaces.cpp.inc)
add_dependencies(Scalpel ScalpelGenerated)

add_custom_target(update-op-reference
  COMMAND python3 "${PROJECT_SOURCE_DIR}/utils/op_reference.py" ScalpelOps.md
    "${PROJECT_SOURCE_DIR}/docs/ops.md"
  DEPENDS ScalpelGenerated
  VERBATIM)
