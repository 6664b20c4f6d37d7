// Whether a position is a solution, or the beginning of one.
#ifndef BOARD_VALIDITY_H
#define BOARD_VALIDITY_H

#include "nqueens.h"

#include <stdbool.h>

// As nq_check, for a position that is not NULL.
nq_status check_position(const nq_position *position, bool partial, nq_error *error);

#endif
