// Linked into nqueens-mpi, because MPI's own libraries leak from modules that they have unloaded,
// which no suppression can name.
int __lsan_is_turned_off(void);

__attribute__((visibility("default"))) int __lsan_is_turned_off(void) {
  return 1;
}
