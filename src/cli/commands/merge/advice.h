// How to finish a count that lacks units.
#ifndef CLI_COMMANDS_MERGE_ADVICE_H
#define CLI_COMMANDS_MERGE_ADVICE_H

#include "cli/findings.h"

// `dropping` is for when some hosts' records were left out.
void note_how_to_finish(const Findings *findings, bool dropping);

// What an incomplete merge says of shards, as members for an object.
json_t *advice_json(const Findings *findings);

#endif
