//===- Plugin.cpp - Scalpel's ops for stock mlir-opt ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "scalpel/TransformOps/Extension.h"

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Scalpel", SCALPEL_VERSION,
          [](mlir::DialectRegistry *registry) {
            mlir::scalpel::registerTransformExtension(*registry);
          }};
}
