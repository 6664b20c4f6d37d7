// What happens while a count runs: the progress line, and stopping cleanly on a signal.
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "cli/cli.h"

// Sets the callbacks of arguments->options. Once a count is under way, SIGINT and SIGTERM cancel
// it, so that it saves its work, and do not end the process at once.
void follow_progress(Arguments *arguments);

// After follow_progress: lets those signals cancel even a run that has no checkpoint or terminal.
void catch_signals(void);

// If one of those signals came, dies by it, as a shell or a batch system expects.
void die_if_signalled(void);

// Asks for a note of the time left, where there is no progress line to tell it.
void foretell(const Arguments *arguments);

#endif
