// A file that is written whole or not at all, so that a failure leaves an earlier one as it was.
#ifndef CLI_OUTPUT_FILE_H
#define CLI_OUTPUT_FILE_H

#include "cli/cli.h"

typedef ExitCode (*Writer)(FILE *stream, const void *context);

// Each of these has said why if it fails.
ExitCode write_whole_file(const char *path, Writer writer, const void *context);
// Finds out, before long work, whether that could begin. It changes nothing.
ExitCode check_writable(const char *path);

// Letter case does not matter.
bool has_extension(const char *path, const char *extension);

#endif
