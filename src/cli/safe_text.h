// Users' text, such as a label or the name of a host or a file, stays text in every format.
// Bytes that are not UTF-8 become U+FFFD, and so do control characters, except in JSON.
#ifndef CLI_SAFE_TEXT_H
#define CLI_SAFE_TEXT_H

#include <jansson.h>
#include <stdio.h>

// A JSON string, for the "o" of json_pack. NULL if memory is short.
json_t *json_text(const char *text);

// For a terminal or a log.
void print_plain_text(FILE *stream, const char *text);

// One field, without the comma. What a spreadsheet would take for a formula gets a ' in front.
void print_csv_text(FILE *stream, const char *text);

// The text of a field that print_csv_text wrote, once its quotes are off.
const char *without_csv_guard(const char *field);

// For a paragraph, a heading or a table's cell, but not for a code span.
void print_markdown_text(FILE *stream, const char *text);

// A string of gnuplot's, with its quotes, that also stays text in the SVG that gnuplot writes.
void print_gnuplot_text(FILE *stream, const char *text);

#endif
