// Chooses the notation once, by trying each on the first records, and then reads all in it.
#include "base/bits.h"
#include "board/board.h"
#include "text/board.h"

enum { SAMPLE_RECORDS = 256, SAMPLE_BYTES = 1 << 22 };

// The first that explains the sample is taken.
static const struct {
  const Notation *notation;
  unsigned layout;
} CHOICES[] = {
    {&GRID, 0},       {&GRID, FRAME},        {&GRID, BLANKS},
    {&GRID, LEFT},    {&GRID, LEFT | FRAME}, {&GRID, LEFT | BLANKS},
    {&GRID, RIGHT},   {&GRID, LEFT | RIGHT}, {&COLUMNS, LEFT},
    {&COLUMNS, 0},    {&SQUARES, 0},         {&SQUARES, LEFT},
    {&ONE_A_LINE, 0}, {&ONE_A_LINE, LEFT},   {&FENS, 0},
};

typedef struct {
  Sieve sieve;
  Record sample[SAMPLE_RECORDS];
  size_t count;
  bool is_counted;
  Reader reader;
} Input;

static int32_t lone_number(const Record *record) {
  return length_of(record->body) == 1 && record->kinds == NUMBER ? record->body.first->value : -2;
}

static nq_status take_sample(Input *input) {
  for (size_t bytes = 0; input->count < SAMPLE_RECORDS && bytes < SAMPLE_BYTES;) {
    Record *record = &input->sample[input->count++];
    const nq_status status = next_data(&input->sieve, record);
    if (status || record->is_last)
      return status;
    bytes += record->tokens.length;
    input->is_counted |= lone_number(record) == lone_number(input->sample) + 1;
  }
  return NQ_OK;
}

static void read_sample(Input *input, size_t choice, Reading reading) {
  Reader *reader = &input->reader;
  free(reader->queens.items);
  free(reader->blocked.items);
  *reader = (Reader){reading, CHOICES[choice].notation, CHOICES[choice].layout,
                     .is_counted = input->is_counted};
  for (size_t i = 0; i < input->count && !reader->status; i++)
    take_record(reader, &input->sample[i]);
  if (!reader->status && !reader->boards && (!reader->records || reader->record->is_last))
    reader->status = fail(&reader->error, NQ_INVALID, "it has no board, such as 2 4 1 3");
  if (reader->label_line && !reader->labels_are_sure)
    refuse(reader, reader->label_line, "%d may be a column: put : after a label", reader->label);
}

static int count_solution(const nq_position *position, void *solutions) {
  const nq_status status = check_position(position, false, NULL);
  *(uint64_t *)solutions += status == NQ_OK && position->n > 1;
  return status == NQ_NO_MEMORY;
}

// Greater for the choice that the file was more likely meant to have.
static uint64_t progress_of(const Input *input, uint64_t solutions) {
  const Reader *trial = &input->reader;
  const Record *last = trial->record;
  const bool is_pair = length_of(without_outer_blanks(last->body)) == 2 && last->kinds & NUMBER;
  const bool is_typical = (is_pair ? PAIR : last->kinds) & trial->notation->kinds;
  const bool is_far_fetched = (trial->label_line && !trial->labels_are_sure) ||
                              (trial->notation == &ONE_A_LINE && lone_number(input->sample) > 999);
  return solutions << 40 |
         (is_far_fetched ? 0 : trial->records << 2 | (is_typical ? 2U : 0) | !trial->layout);
}

// Validity never picks a choice: it only stops a verdict against boards that another would pass.
static nq_status choose(Input *input, Reading reading, size_t *choice, nq_error *error) {
  const Reader *trial = &input->reader;
  uint64_t solutions, furthest = 0;
  nq_error refusal = {""};
  reading.on_position = count_solution;
  reading.context = &solutions;
  for (*choice = 0; *choice < COUNT_OF(CHOICES); ++*choice) {
    solutions = 0;
    read_sample(input, *choice, reading);
    if (trial->status == NQ_NO_MEMORY || trial->status == NQ_CANCELLED)
      return out_of_memory(error);
    if (!trial->status && trial->header_line && 2 * solutions >= trial->boards)
      return refuse_line(error, trial->header_line, "%s", "it may be a header: if so, put # first");
    if (!trial->status && solutions >= furthest >> 40)
      return NQ_OK;
    if (trial->status && progress_of(input, solutions) > furthest) {
      furthest = progress_of(input, solutions);
      refusal = trial->error;
    }
  }
  return fail(error, NQ_INVALID, "%s", refusal.message);
}

static nq_status read_input(Input *input, Reading *reading, nq_error *error) {
  size_t choice = 0;
  nq_status status = take_sample(input);
  if (status || (status = choose(input, *reading, &choice, error)))
    return status;
  read_sample(input, choice, *reading);
  Reader *reader = &input->reader;
  Record *record = &input->sample[input->count - 1];
  while (!reader->status && !record->is_last && !(status = next_data(&input->sieve, record)))
    take_record(reader, record);
  reading->skipped_lines = reader->reading.skipped_lines + input->sieve.skipped_lines;
  const bool failed = reader->status && reader->status != NQ_CANCELLED;
  return failed ? fail(error, reader->status, "%s", reader->error.message) : status;
}

nq_status read_boards(FILE *stream, Reading *reading, nq_error *error) {
  Input *input = calloc(1, sizeof *input);
  if (!input)
    return out_of_memory(error);
  input->sieve = (Sieve){{.lines.stream = stream, .error = error}, .is_puzzle = reading->is_puzzle};
  flockfile(stream);
  const nq_status status = read_input(input, reading, error);
  funlockfile(stream);
  for (size_t i = 0; i < input->count; i++) {
    free(input->sample[i].tokens.items);
    free(input->sample[i].tokens.text);
  }
  free(input->reader.queens.items);
  free(input->reader.blocked.items);
  free(input);
  return status;
}
