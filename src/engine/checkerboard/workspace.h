// One thread's memory: the current unit's column sets, its tallies, and a shelf of lists that the
// next unit will most likely want again. Threads share nothing but the unit index.
#ifndef ENGINE_CHECKERBOARD_WORKSPACE_H
#define ENGINE_CHECKERBOARD_WORKSPACE_H

#include "engine/checkerboard/join.h"
#include "engine/checkerboard/sizes.h"

typedef enum { PHASE_LISTS, PHASE_JOIN, PHASE_TALLIES, PHASES } Phase;

// Where one colour's time has gone since the workspace was opened.
typedef struct {
  double seconds[PHASES];
  double list_seconds[2]; // the part of PHASE_LISTS for the EVEN and the ODD columns
  uint64_t lists[2], joins, pairs;
  JoinWork work;
} Profile;

// A list, which is the same wherever its rows slide: `shape` has them from bit 0.
typedef struct {
  uint32_t shape;
  uint64_t last_use; // 0 if the slot is empty
  Fixed fixed;       // on the even columns
  Stream stream;     // or on the odd ones
} Slot;

typedef enum { TALLY_LIGHT, TALLY_PENDING, TALLY_HEAVY, TALLIES } TallyRole;

typedef struct {
  JoinScratch scratch;
  Tuning tuning;
  uint32_t ceiling; // a tally entry must stay below it; only tests lower it
  Profile profile[2];

  // What the rest is set up for. The lap plays no part.
  Unit unit;
  bool sparse[2], keeps_lists;
  ColumnSets columns[2];
  CellMap maps[2][2]; // by colour and parity, as are the slots
  Slot slots[2][2][MOST_QUEENS];
  uint64_t uses;
  Placements found;
  Buffer cover_memory, tally_memory;
  Tally tallies[TALLIES];
} Workspace;

// A bound on a workspace for any unit of the class, keeping one list of each kind or all of a
// lap's.
size_t workspace_bytes(const ClassPlan *plan, bool keeps_lists);

Workspace *workspace_open(const Tuning *tuning);
void workspace_close(Workspace *workspace);
nq_status workspace_prepare(Workspace *workspace, const Unit *unit);

// Takes a list from the shelf, or builds it. It lasts until the next of its colour and parity.
nq_status workspace_list(Workspace *workspace, Colour colour, int parity, uint32_t shape,
                         const Poll *poll, const Slot **list);

#endif
