// Shares plain recounts among a team, piece by piece. One of a large board can take many hours, and
// is saved only when it is whole.
#ifndef RUN_PIECES_H
#define RUN_PIECES_H

#include "run/pool.h"

#include <pthread.h>

// A unit that some threads are working on.
typedef struct {
  Outcome sum;
  int pieces, dealt, unfinished; // it is free once none is unfinished
} OpenUnit;

typedef struct {
  pthread_mutex_t lock;
  OpenUnit *units, *latest; // there is room for one a thread
} PieceDealer;

typedef struct {
  OpenUnit *of; // NULL if the source is to be asked again
  uint64_t unit;
  int number, pieces;
} Piece;

// Of the latest unit, or else of one from the source, which gives one at a time. Returns false when
// nothing more will come.
bool piece_take(PieceDealer *dealer, const Job *job, Piece *piece);

// Adds a piece's outcome to its unit. If that was the last, it returns true and gives the whole.
bool piece_put(PieceDealer *dealer, const Piece *piece, Outcome *outcome);

#endif
