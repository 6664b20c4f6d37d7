// What merge tells beside the total.
#ifndef CLI_COMMANDS_MERGE_MERGE_H
#define CLI_COMMANDS_MERGE_MERGE_H

#include "cli/result.h"

// advice.c: how to finish a count that lacks units. `dropping` is for when some hosts' records were
// left out. The JSON is members for an object.
void note_how_to_finish(const nq_result *result, const nq_summary *summary, bool dropping);
json_t *advice_json(const nq_summary *summary);

// report.c: the page of Markdown. `total` is what was `counted`, or was derived from it.
ExitCode print_report_page(const Arguments *arguments, const nq_result *counted,
                           const nq_result *total, const nq_summary *summary, bool is_wrong);

#endif
