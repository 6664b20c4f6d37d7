#include "base/error.h"

#include <stdarg.h>

void describe(nq_error *error, const char *format, ...) {
  if (!error)
    return;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
}

void warn_caller(const nq_options *options, const char *format, ...) {
  if (!options->on_warning)
    return;
  nq_error line;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line.message, sizeof line.message, format, arguments);
  va_end(arguments);
  options->on_warning(line.message, options->context);
}
