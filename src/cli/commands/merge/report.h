// The page of Markdown that `merge --format report` writes.
#ifndef CLI_COMMANDS_MERGE_REPORT_H
#define CLI_COMMANDS_MERGE_REPORT_H

#include "cli/checks.h"
#include "cli/findings.h"

// `total` is the findings' own result, or one that was derived from it.
ExitCode print_report_page(const Arguments *arguments, const Findings *findings,
                           const nq_result *total, const Checks *checks);

#endif
