#include "base/error.h"

#include <stdarg.h>
#include <string.h>

void describe(nq_error *error, const char *format, ...) {
  if (!error)
    return;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
}

void add_text(char *text, size_t room, const char *format, ...) {
  const size_t used = strlen(text);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text + used, room - used, format, arguments);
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
