// A curve is named by its label, or else by the conditions in which the reports differ. Curves that
// would share a name also get their files' names and, as a last resort, a number.
#include "cli/commands/plot/plot.h"
#include "cli/output.h"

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

static Name first_name(const json_t *reports, const json_t *report) {
  static const char *const USUAL[] = {"host", "kernel", "bind", NULL};
  Name name = {""};
  add_part(&name, text_fact(report, "label"));
  if (*name.text)
    return name;
  for (const char *const *key = CONDITIONS; *key; key++)
    if (reports_differ(reports, *key))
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

void name_curves(const json_t *reports, Name names[MOST_REPORTS]) {
  const size_t count = json_array_size(reports);
  Name first[MOST_REPORTS], filed[MOST_REPORTS];
  for (size_t i = 0; i < count; i++)
    first[i] = first_name(reports, json_array_get(reports, i));
  for (size_t i = 0; i < count; i++) {
    filed[i] = first[i];
    if (uses_of(&first[i], first, count) > 1 && reports_differ(reports, "file"))
      add_part(&filed[i], file_of(json_array_get(reports, i)));
    names[i] = filed[i];
    const int earlier = uses_of(&filed[i], filed, i);
    if (earlier)
      snprintf(names[i].text + strlen(names[i].text), NUMBER_ROOM, " (%d)",
               earlier % MOST_REPORTS + 1);
  }
}

static void add_note(json_t *notes, const Name *name, const char *kind, const char *text) {
  char note[NAME_ROOM + sizeof(nq_error)];
  snprintf(note, sizeof note, "%s: %s%s", name->text, kind, text);
  append(notes, json_text(note));
}

json_t *list_notes(const json_t *reports) {
  Name names[MOST_REPORTS];
  name_curves(reports, names);
  json_t *notes = reports_differ(reports, "n") ? json_pack("[s]", SIZES_DIFFER) : json_array();
  FOR_EACH (report, reports) {
    const Name *name = &names[report_place];
    char cores[SHORT_TEXT] = "", facts[sizeof(nq_error)];
    if (number_fact(report, "cores") > 0) // which an earlier release's CSV lacks
      snprintf(cores, sizeof cores, ", %g cores", number_fact(report, "cores"));
    snprintf(facts, sizeof facts, "%s, %s%s; %s kernel, %s; n = %g", text_fact(report, "host"),
             text_fact(report, "cpu_model"), cores, text_fact(report, "kernel"),
             text_fact(report, "compiler"), number_fact(report, "n"));
    add_note(notes, name, "", facts);
    if (was_interrupted(report) && !json_object_get(report, "warnings"))
      add_note(notes, name, "warning: ", INTERRUPTED);
    FOR_EACH (warning, json_object_get(report, "warnings")) {
      if (json_is_string(warning))
        add_note(notes, name, "warning: ", json_string_value(warning));
    }
  }
  return notes;
}
