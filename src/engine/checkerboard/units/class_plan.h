// How a version of the units cuts one class.
#ifndef ENGINE_CHECKERBOARD_UNITS_CLASS_PLAN_H
#define ENGINE_CHECKERBOARD_UNITS_CLASS_PLAN_H

#include "engine/checkerboard/units/class.h"

typedef struct {
  Class kind;
  int version;
  bool by_rings; // or else by laps

  uint32_t tiles[2]; // laps: of the EVEN and the ODD column sets

  int longest_arc;  // rings: the most cuts that a unit takes on either axis
  int settled_rows; // rings: how many of the partner's rows a unit settles as heavy or light
} ClassPlan;

// Each fills in the rest of a plan that has its `kind`.
void class_plan_version_1(ClassPlan *plan);
void class_plan_version_2(ClassPlan *plan);

#endif
