// Lays out the sweep's tables.
#include "engine/checkerboard/rings/sweep.h"

// What the tables' sizes follow from.
typedef struct {
  size_t sets[2], row_places;
  int column_cuts;
  size_t column_places[NQ_MAX_N]; // the last cut has the most
} Extents;

static void *take(SweepTables *tables, char *memory, size_t bytes) {
  const size_t taken = tables->bytes;
  tables->bytes += round_up(bytes, CACHE_LINE);
  return memory ? memory + taken : NULL;
}

static SumsTable take_sums(SweepTables *tables, char *memory, size_t rows, size_t length) {
  const size_t stride = length ? tally_stride(length) : 0;
  return (SumsTable){take(tables, memory, rows * stride * sizeof(uint32_t)), stride};
}

// Without `memory` it gives only the sizes.
static void lay_out(SweepTables *tables, const Extents *extents, char *memory) {
  const size_t *sets = extents->sets, widest = extents->column_places[extents->column_cuts - 1];
  tables->bytes = 0;
  tables->along_columns = take_sums(tables, memory, sets[COLUMNS], sets[ROWS]);
  for (int cut = 0; cut < extents->column_cuts; cut++)
    tables->along_rows[cut] = take_sums(tables, memory, sets[ROWS], extents->column_places[cut]);
  tables->turned = take_sums(tables, memory, ROWS_A_TURN, widest);
  tables->zeros = take_sums(tables, memory, 1, GREATER(widest, sets[ROWS])).sums;
  tables->due_rows = take(tables, memory, sets[COLUMNS] * sizeof(DueRow));
  tables->weight_count = extents->row_places * tables->turned.stride;
  tables->weights = take(tables, memory, tables->weight_count * sizeof(int16_t));
}

bool sweep_tables_make(SweepTables *tables, Buffer *buffer, const AxisStops axes[2]) {
  const AxisStops *rows = &axes[ROWS], *columns = &axes[COLUMNS];
  Extents extents = {.sets = {rows->set_count, columns->set_count},
                     .row_places = rows->stops[rows->length - 1].layout.span,
                     .column_cuts = columns->length};
  for (int cut = 0; cut < columns->length; cut++)
    extents.column_places[cut] = columns->stops[cut].layout.span;
  lay_out(tables, &extents, NULL);
  char *memory = buffer_reserve(buffer, tables->bytes);
  if (!memory)
    return false;
  lay_out(tables, &extents, memory);
  // The places that no set has are summed too, and must not seem too heavy.
  memset(tables->turned.sums, 0, (size_t)((char *)tables->due_rows - (char *)tables->turned.sums));
  return true;
}

// On an even board every other cut moves one of the partner's lines, and has only its holders due.
static Extents greatest_extents(const ClassPlan *plan) {
  const Axis rows = axis_of(plan, ROWS), columns = axis_of(plan, COLUMNS);
  Extents extents = {.sets[COLUMNS] = binomial(columns.partner_width, columns.partner_queens)};
  for (int heavy = 0; heavy <= plan->settled_rows; heavy++) {
    const Layout layout =
        layout_make(&rows, low_bits(heavy), low_bits(plan->settled_rows) ^ low_bits(heavy));
    extents.sets[ROWS] =
        GREATER(extents.sets[ROWS], binomial(layout.free_count, layout.free_queens));
    extents.row_places = GREATER(extents.row_places, layout.span);
  }
  const int cuts = LESSER(plan->longest_arc, rows.n % 2 ? columns.anchor_width : rows.n);
  const int whole = LESSER(columns.anchor_queens + 1, rows.n % 2 ? cuts : cuts / 2 + 1);
  const int halves = rows.n % 2 ? cuts - whole : LESSER(cuts / 2, NQ_MAX_N - whole);
  while (extents.column_cuts < halves + whole) {
    const uint32_t required = extents.column_cuts < halves;
    extents.column_places[extents.column_cuts++] = layout_make(&columns, required, 0).span;
  }
  return extents;
}

size_t sweep_bytes(const ClassPlan *plan) {
  const Extents extents = greatest_extents(plan);
  SweepTables tables;
  lay_out(&tables, &extents, NULL);
  const size_t visits =
      (size_t)plan->longest_arc * GREATER(extents.sets[ROWS], extents.sets[COLUMNS]);
  return buffer_footprint(tables.bytes) + buffer_footprint(tables.weight_count * sizeof(uint32_t)) +
         2 * buffer_footprint(visits * sizeof(Visit));
}
