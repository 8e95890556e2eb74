//===- ScalpelOps.td - All of Scalpel's transform ops ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SCALPEL_TRANSFORMOPS_SCALPELOPS_TD
#define SCALPEL_TRANSFORMOPS_SCALPELOPS_TD

include "scalpel/TransformOps/BubbleOps.td"
include "scalpel/TransformOps/CheckOps.td"
include "scalpel/TransformOps/DetensorizeOps.td"
include "scalpel/TransformOps/FindOps.td"
include "scalpel/TransformOps/HoistOps.td"
include "scalpel/TransformOps/MorphOps.td"

#endif // SCALPEL_TRANSFORMOPS_SCALPELOPS_TD
