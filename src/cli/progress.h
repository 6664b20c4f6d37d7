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

// An audit's measured forecast, unless the progress line is there to tell it.
void note_time_left(double seconds);

#endif
