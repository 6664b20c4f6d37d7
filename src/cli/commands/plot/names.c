// A curve is named by its label, or else by the conditions in which the reports differ. Curves that
// would share a name also get their files' names and, as a last resort, a number.
#include "cli/commands/bench/saved.h"
#include "cli/commands/plot/plot.h"

#include <string.h>

enum { LONGEST_PART = 60, NUMBER_ROOM = 8 };

static bool inside_character(char byte) {
  return (byte & 0xC0) == 0x80;
}

// A long text loses its middle, since flags and paths tend to differ at their ends.
static void add_part(Name *name, const char *text) {
  const size_t used = strlen(name->text), length = strlen(text);
  size_t head = length > LONGEST_PART ? LONGEST_PART / 2 : length;
  size_t tail = length > LONGEST_PART ? length - LONGEST_PART / 2 + 3 : length;
  while (inside_character(text[head]))
    head--;
  while (inside_character(text[tail]))
    tail++;
  char part[2 * LONGEST_PART];
  snprintf(part, sizeof part, "%s%.*s%s%s", used ? ", " : "", (int)head, text,
           head < length ? "..." : "", text + tail);
  if (length && used + strlen(part) < NAME_ROOM - NUMBER_ROOM)
    memcpy(name->text + used, part, strlen(part) + 1);
}

static bool differs(const json_t *reports, const char *key) {
  for (size_t i = 1; i < json_array_size(reports); i++)
    if (strcmp(text_fact(json_array_get(reports, i), key),
               text_fact(json_array_get(reports, 0), key)) != 0)
      return true;
  return false;
}

static Name first_name(const json_t *reports, const json_t *report) {
  static const char *const USUAL[] = {"host", "kernel", "bind", NULL};
  Name name = {""};
  add_part(&name, text_fact(report, "label"));
  if (*name.text)
    return name;
  for (const char *const *key = CONDITIONS; *key; key++)
    if (differs(reports, *key))
      add_part(&name, text_fact(report, *key));
  if (*name.text)
    return name;
  for (const char *const *key = USUAL; *key; key++)
    add_part(&name, text_fact(report, *key));
  return name;
}

static int uses_of(const Name *name, const Name *names, size_t count) {
  int uses = 0;
  for (size_t i = 0; i < count; i++)
    uses += strcmp(names[i].text, name->text) == 0;
  return uses;
}

void name_curves(const json_t *reports, Name names[MOST_CURVES]) {
  const size_t count = json_array_size(reports);
  Name first[MOST_CURVES], filed[MOST_CURVES];
  for (size_t i = 0; i < count; i++)
    first[i] = first_name(reports, json_array_get(reports, i));
  for (size_t i = 0; i < count; i++) {
    filed[i] = first[i];
    if (uses_of(&first[i], first, count) > 1 && differs(reports, "file"))
      add_part(&filed[i], file_of(json_array_get(reports, i)));
    names[i] = filed[i];
    const int earlier = uses_of(&filed[i], filed, i);
    if (earlier)
      snprintf(names[i].text + strlen(names[i].text), NUMBER_ROOM, " (%d)",
               earlier % MOST_CURVES + 1);
  }
}

static void add_note(Note *notes, int *count, const json_t *report, const char *kind,
                     const char *text) {
  Note note;
  const int length =
      snprintf(note.text, sizeof note.text, "%s: %s%s", text_fact(report, "host"), kind, text);
  for (size_t end = sizeof note.text - 1;
       length >= (int)sizeof note.text && note.text[end - 1] & 0x80;)
    note.text[--end] = '\0'; // it may have been cut inside a character
  for (int i = 0; i < *count; i++)
    if (strcmp(notes[i].text, note.text) == 0)
      return;
  if (*count < MOST_NOTES)
    notes[(*count)++] = note;
  else
    notes[MOST_NOTES - 1] = (Note){"and more, which the reports have"};
}

int list_notes(const json_t *reports, Note notes[MOST_NOTES]) {
  int count = 0;
  for (size_t i = 0; i < json_array_size(reports); i++) {
    const json_t *report = json_array_get(reports, i);
    const char *cpu = text_fact(report, "cpu_model");
    add_note(notes, &count, report, "", *cpu ? cpu : "an unknown CPU");
  }
  for (size_t i = 0; i < json_array_size(reports); i++) {
    const json_t *report = json_array_get(reports, i),
                 *warnings = json_object_get(report, "warnings");
    if (was_interrupted(report))
      add_note(notes, &count, report, "warning: ", INTERRUPTED);
    for (size_t w = 0; w < json_array_size(warnings); w++)
      if (json_is_string(json_array_get(warnings, w)))
        add_note(notes, &count, report,
                 "warning: ", json_string_value(json_array_get(warnings, w)));
  }
  return count;
}
