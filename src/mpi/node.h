// How the ranks on one machine share it.
#ifndef MPI_NODE_H
#define MPI_NODE_H

#include "nqueens.h"

// Every rank calls this once, together. It warns if the ranks are bound so tightly that CPUs idle.
void survey_node(void);

// Where ranks have the same CPUs, they split the default team and leave their threads unpinned.
// The default memory budget is always split.
void fit_to_node(nq_options *options);

#endif
