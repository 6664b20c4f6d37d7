#include "cli/output.h"

#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int caught_signal; // any thread may take the signal
static bool wants_signals, wants_forecasts;
static double last_shown, show_interval, foretold;

static void catch_signal(int number) {
  atomic_store(&caught_signal, number);
}

// Enough to show two digits of a small percentage: a large count stays under 0.1% for hours.
static int decimals_for(double percent) {
  return percent > 0 && percent < 1 ? (int)fmin(12, 1 - floor(log10(percent))) : 1;
}

static void show(const nq_progress *progress) {
  if (progress->seconds < last_shown) // the next count of a range
    last_shown = 0;
  // A log gets a first line soon, then fewer as the run grows long.
  const double interval = show_interval + (isatty(STDERR_FILENO) ? 0 : last_shown / 20);
  if (progress->seconds < last_shown + (last_shown > 0 ? interval : 0.1))
    return;
  last_shown = progress->seconds;
  const double percent = 100 * progress->fraction;
  status_line(phrase("%5.*f%%, %s elapsed, %s left%s", decimals_for(percent), percent,
                     in_time(progress->seconds).text,
                     progress->seconds_left < 0 ? "?" : in_time(progress->seconds_left).text,
                     progress->rough && progress->seconds_left >= 0 ? ", at a guess" : "")
                  .text);
}

// After a second's pace, and again whenever the whole seems to have doubled or halved.
static void note_forecast(const nq_progress *progress) {
  const double whole = progress->seconds + progress->seconds_left;
  if (progress->seconds < 1 || progress->seconds_left <= 0 ||
      (whole < 2 * foretold && 2 * whole > foretold))
    return;
  foretold = whole;
  note("at this pace it will take about %s more%s", in_time(progress->seconds_left).text,
       progress->rough ? ", at a guess from few units" : "");
}

static void catch_unless_ignored(int number) {
  struct sigaction before, action = {.sa_handler = catch_signal, .sa_flags = SA_RESTART};
  if (sigaction(number, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
    sigaction(number, &action, NULL);
}

static int on_progress(const nq_progress *progress, void *context) {
  (void)context;
  if (wants_signals) { // not sooner: planning has nothing to save, and may take over a second
    catch_unless_ignored(SIGINT);
    catch_unless_ignored(SIGTERM);
    wants_signals = false;
  }
  if (show_interval > 0)
    show(progress);
  else if (wants_forecasts)
    note_forecast(progress);
  return atomic_load(&caught_signal);
}

void follow_progress(Arguments *arguments, Following following) {
  const bool terminal = isatty(STDERR_FILENO);
  if (arguments->progress == PROGRESS_ON || (arguments->progress != PROGRESS_OFF && terminal))
    show_interval = terminal ? 0.15 : 1;
  arguments->options.on_progress = on_progress;
  arguments->options.on_warning = print_warning;
  // Without a checkpoint there is nothing to save, but a terminal's progress line needs clearing.
  wants_signals = following == TO_THE_REPORT || arguments->options.checkpoint ||
                  (terminal && show_interval > 0);
  wants_forecasts = following == WITH_FORECASTS && arguments->progress != PROGRESS_OFF;
}

void die_if_signalled(void) {
  const int number = atomic_load(&caught_signal);
  if (!number)
    return;
  signal(number, SIG_DFL);
  raise(number);
}
