// The fields of a saved report, any of which it may lack.
#include "cli/commands/bench/saved.h"

#include <strings.h>

const char *text_fact(const json_t *report, const char *key) {
  const char *text = json_string_value(json_object_get(json_object_get(report, "context"), key));
  return text ? text : "";
}

double number_fact(const json_t *report, const char *key) {
  return json_number_value(json_object_get(json_object_get(report, "context"), key));
}

json_t *teams_of(const json_t *report) {
  return json_object_get(report, "results");
}

double team_figure(const json_t *team, const char *key) {
  return json_number_value(json_object_get(team, key));
}

int team_samples(const json_t *team, double samples[MOST_SAMPLES]) {
  const json_t *list = json_object_get(team, "samples");
  int count = 0;
  for (; count < MOST_SAMPLES && (size_t)count < json_array_size(list); count++)
    samples[count] = json_number_value(json_array_get(list, (size_t)count));
  return count;
}

bool was_interrupted(const json_t *report) {
  return json_is_false(json_object_get(report, "complete")) ||
         strcasecmp(text_fact(report, "complete"), "no") == 0;
}
