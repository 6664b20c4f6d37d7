// Runs a fuzz target on the files that it is given, in any build.
#include "fuzz/fuzz.h"

int main(int argc, char **argv) {
  static uint8_t bytes[1 << 20];
  for (int i = 1; i < argc; i++) {
    FILE *file = fopen(argv[i], "rb");
    REQUIRE(file);
    const size_t length = fread(bytes, 1, sizeof bytes, file);
    REQUIRE(feof(file));
    fclose(file);
    fprintf(stderr, "%s\n", argv[i]);
    LLVMFuzzerTestOneInput(bytes, length);
  }
  printf("%d accepted\n", accepted_inputs);
  return EXIT_SUCCESS;
}
